import { type Sql, sql } from '../database/sql';
import { locate, unlessRefused } from '../errors/sluice-error';
import { isNull } from '../expression/cells';
import { describeColumns } from '../expression/column-types';
import { survey } from '../expression/inference/survey';
import type { FileFacts, LoadedFile, Narrower } from '../files/table';
import { cellsOf } from '../nodes/keys';
import { type Rows, unionAll, type Violations } from '../nodes/rows';
import type { SourceNode } from '../nodes/source';
import type { Rule } from './checkpoint';
import type { ColumnHints, Job } from './job';
import type { ColumnDescription, SourceDescription } from './results';
import { readAgain, type Sieve, sieveOf } from './sieve';
import { type RunFiles, type SourceStage, stageOf } from './stage';

type Known = Pick<FileFacts, 'layout' | 'headers' | 'decimalColumns'>;

const hintsOf = ({ types, read }: SourceNode, { layout, decimalColumns }: Known): ColumnHints => ({
  types,
  nullMarkers: read?.nullMarkers,
  decimalMark: read?.decimalMark,
  decimalColumns,
  delimiter: layout.delimiter,
});

async function load(
  node: SourceNode,
  files: RunFiles,
  job: Job,
  rules?: Rule[],
): Promise<{ loaded: LoadedFile; narrowed?: Rows['narrowed'] }> {
  const { nullMarkers: _, ...reading } = node.read ?? {};
  if (!rules) return { loaded: await job.open(node, files, reading) };
  const key = JSON.stringify([node, rules, job.now]);
  const sieveFor = (file: Known): Promise<Sieve | undefined> =>
    job.cached(`sieve ${key} ${JSON.stringify(file.headers)}`, async () => ({
      value: await sieveOf(rules, file.headers, hintsOf(node, file), job).catch(unlessRefused),
    }));
  const narrower: Narrower = async (file) => (await sieveFor(file))?.narrowing;
  const loaded = await job.open(node, files, reading, { key, narrower });
  const { facts, isNarrowed, verbatim } = loaded;
  const sieve = isNarrowed && (await sieveFor(facts));
  if (!sieve || !verbatim) return { loaded };
  const wholeRows = (keys: Sql): Promise<Sql> => readAgain(verbatim, facts.headers.length, keys, job);
  const rowsFor = async (rule: string, rows: Sql): Promise<Sql> => {
    const doubtful = sieve.doubtful(rule, rows);
    return doubtful ? sql`FROM ${await job.table(doubtful)}` : rows;
  };
  return { loaded, narrowed: { rowsFor, wholeRows } };
}

/** `rules` are given where only they will look at the cells. */
export async function readSource(node: SourceNode, files: RunFiles, job: Job, rules?: Rule[]): Promise<SourceStage> {
  const { loaded, narrowed } = await locate({ field: 'file' }, () => load(node, files, job, rules));
  const { headers, read, unreadable } = loaded.facts;
  const hints = hintsOf(node, loaded.facts);
  const wholeRows = narrowed && (async () => sql`FROM ${await job.table(await narrowed.wholeRows(loaded.rows))}`);
  const columns = await locate({ field: 'types' }, () =>
    job.columns(loaded.rows, headers, { ...hints, wholeRows, commaFree: loaded.commaFree }),
  );
  const damaged: Violations = {
    node: node.name,
    type: 'F',
    constraintType: 'RD',
    requirement: 'A record must be readable',
    query: loaded.unreadableRows,
    count: unreadable,
    marked: [],
  };
  const rows = { query: loaded.rows, columns, count: read - unreadable, keyLimit: loaded.keyLimit, narrowed };
  const start = stageOf(rows);
  const account = { ...start.account, read, rejected: unreadable };
  return { ...start, violations: [damaged], account, source: { loaded, rows, hints } };
}

/** Typing every column of a large file takes as long as a run, so a first description looks at about this many cells. */
const SAMPLE_CELLS = 100_000;
const [SAMPLE_PARTS, LEAST_PART_ROWS, MOST_PART_ROWS] = [10, 50, 1000];

/** Stretches of rows, evenly apart, which the database finds without reading the rest. A small table needs no sample. */
function sampleOf({ query, columns, count, keyLimit }: Rows): Sql | undefined {
  const fitting = Math.floor(SAMPLE_CELLS / SAMPLE_PARTS / columns.length);
  const length = Math.max(LEAST_PART_ROWS, Math.min(MOST_PART_ROWS, fitting));
  if (count < 2 * SAMPLE_PARTS * length) return undefined;
  const starts = Array.from({ length: SAMPLE_PARTS }, (_, part) => Math.floor((keyLimit * part) / SAMPLE_PARTS));
  return unionAll(starts.map((start) => sql`FROM (${query}) WHERE k >= ${start} AND k < ${start + length}`));
}

export async function describeSource(
  node: SourceNode,
  files: RunFiles,
  job: Job,
  maySample = false,
): Promise<SourceDescription> {
  const { loaded, rows, hints } = (await locate({ node: node.name }, () => readSource(node, files, job))).source;
  const sample = maySample ? sampleOf(rows) : undefined;
  const isSampled = sample !== undefined;
  const query = sample ? sql`FROM ${await job.table(sample)}` : rows.query;
  const described = await job.cached(`description ${JSON.stringify(hints)} ${query.text}`, async () => {
    // Columns of its own, so that its queries end with this job.
    const columns = describeColumns({ db: () => job.db, rows: query, headers: loaded.facts.headers, ...hints });
    const isEmpty = isNull({ cell: sql`v`, nullMarkers: columns[0]?.nullMarkers ?? [] });
    const filledIn = survey<{ filled: number }>(
      { db: () => job.db, rows: query, cells: cellsOf(columns) },
      (cells) => sql`SELECT i, count(*)::DOUBLE AS filled FROM ${cells} WHERE NOT ${isEmpty} GROUP BY i`,
    );
    const filled = await Promise.all(columns.map(async (_, i) => (await filledIn(i))[0]?.filled));
    const scale = isSampled ? rows.count / Math.max(1, await job.count(query)) : 1;
    const descriptions = columns.map(async (column, i): Promise<ColumnDescription> => {
      const type = await column.type();
      const decimalMark = type.kind === 'number' && !type.doubt ? (await column.numberStyle()).mark : undefined;
      // A row outside the sample may settle a doubt, so the user is not asked yet.
      return {
        name: column.name,
        type: isSampled ? { ...type, doubt: undefined } : type,
        decimalMark,
        unit: type.kind === 'number' ? (await column.numberStyle('.')).unit : undefined,
        filled: Math.round((filled[i] ?? 0) * scale),
      };
    });
    return { value: await Promise.all(descriptions) };
  });
  return { facts: loaded.facts, columns: described, isSampled };
}
