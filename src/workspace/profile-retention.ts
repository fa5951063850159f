import type { ProfileRecord } from './records';

/** For each source: a year of monthly files, and as many of the profiles that were asked for. */
const KEPT = 12;
/** A replaced file stops waiting for its profile once later ones of its source, this large together, wait too. */
const WAITING_BYTES = 100e6;

interface Outdated {
  gone: ProfileRecord[];
  /** A report that was asked for stays, but without its bulk. */
  withoutLists: ProfileRecord[];
}

/** What a flow's profiles have outgrown. Stored tables count as one source, and so do all that are not among `sources`. */
export function outdatedProfiles(records: ProfileRecord[], sources: string[]): Outdated {
  const outdated: Outdated = { gone: [], withoutLists: [] };
  const tallies = new Map<string, { count: number; waitingBytes: number }>();
  const timeOf = ({ replacedAt, startedAt }: ProfileRecord): number => replacedAt ?? startedAt;
  for (const record of records.toSorted((a, b) => timeOf(b) - timeOf(a))) {
    const { subject, replacedAt, waiting } = record;
    const owner = 'source' in subject ? sources.indexOf(subject.source) : 'stored';
    const group = `${owner} ${replacedAt === undefined}`;
    const { count, waitingBytes } = tallies.get(group) ?? { count: 0, waitingBytes: 0 };
    tallies.set(group, { count: count + 1, waitingBytes: waitingBytes + (waiting?.blob.size ?? 0) });
    if (count < KEPT && !(waiting && waitingBytes >= WAITING_BYTES)) continue;
    if (record.isAutomatic) outdated.gone.push(record);
    else if (record.valueLists) outdated.withoutLists.push(record);
  }
  return outdated;
}
