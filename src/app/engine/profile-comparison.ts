import type { SourceNode } from '../../nodes/source';
import { compareProfiles } from '../../profile/compare';
import type { Comparison } from '../../profile/types';
import { store } from '../../workspace/active.browser';
import { runOf } from '../../workspace/runs.browser';
import { tableRecord } from '../../workspace/tables.browser';
import { type Completed, completed, withoutList, withValueLists } from './profile-records';
import type { ComparedSide } from './protocol';
import type { FlowRef } from './requests';

type Side = Completed & ComparedSide;

/** What tells the age of a table of the flow: a source's file and its place in the flow, or the run that wrote it. */
async function originOf({ id, flow }: FlowRef, { subject }: Side) {
  if ('stored' in subject) return { run: await runOf(id, (await tableRecord(subject.stored))?.session ?? 0) };
  const place = flow.nodes.findIndex(({ name }) => name === subject.source);
  const node: SourceNode | undefined = flow.nodes[place];
  const file = await store.readFile(id, node?.file ?? '');
  return { place, stamp: file?.stamp, modifiedAt: file?.blob instanceof File ? file.blob.lastModified : 0 };
}

/** Above 0 where the rows of `one` are the newer. */
async function byAge(of: FlowRef, one: Side, other: Side): Promise<number> {
  if (one.isLive !== other.isLive) return one.isLive ? 1 : -1;
  if (!one.isLive) return (one.replacedAt ?? one.startedAt) - (other.replacedAt ?? other.startedAt);
  const [a, b] = [await originOf(of, one), await originOf(of, other)];
  if (a.place !== undefined && b.place !== undefined) return a.modifiedAt - b.modifiedAt || a.place - b.place;
  // A source comes before the tables that were made from its file, and after those of an earlier file.
  const wasRead = Object.values((a.run ?? b.run)?.files ?? {}).includes(a.stamp ?? b.stamp ?? '');
  if (a.place !== undefined) return wasRead ? -1 : 1;
  if (b.place !== undefined) return wasRead ? 1 : -1;
  return (a.run?.session ?? 0) - (b.run?.session ?? 0);
}

export async function compareStored(
  of: FlowRef,
  sides: [ComparedSide, ComparedSide],
  isSwapped: boolean,
): Promise<Comparison & { ids: string[] }> {
  const read = async (side: ComparedSide): Promise<Side> => ({ ...(await completed(side.id)), ...side });
  const [one, other] = [await read(sides[0]), await read(sides[1])];
  const isOneNewer = (await byAge(of, one, other)) > 0;
  const [before, after] = isOneNewer === isSwapped ? [one, other] : [other, one];
  const { changes, columns } = compareProfiles(await withValueLists(before), await withValueLists(after));
  return {
    ids: [before.id, after.id],
    changes,
    columns: columns.map((column) => ({
      ...column,
      before: column.before && withoutList(column.before),
      after: column.after && withoutList(column.after),
    })),
  };
}
