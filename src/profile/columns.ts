import { type Sql, sql } from '../database/sql';
import { counted, formatCount } from '../errors/wording';
import { caseless } from '../expression/cells';
import type { Rows } from '../nodes/rows';
import type { Job } from '../run/jobs/job';
import { spreadsOf } from './spread';
import { sqlTypeOf, sumAndAverage, totalsOf } from './totals';
import type { ColumnProfile, Finding, Tally } from './types';
import { roomForValues, valueListsOf } from './value-list';
import { byColumn, type ReadColumn, readColumn, DistinctValues } from './values';

const [COMMONEST, TOP, EXAMPLES] = [30, 10, 5];
/** Short columns share their queries, since each query has a price of its own. The first are few, to show soon. */
const [FIRST_CELLS, CELLS_PER_BATCH, COLUMNS_PER_BATCH] = [100_000, 400_000, 100];

/** `known` has each column's commonest values of those in `from`, where that needs no query. */
async function findingsOf(values: DistinctValues, from: Sql, known?: Tally[][]): Promise<Finding[]> {
  const counts = await values.ask<Omit<Finding, 'examples'>>(
    sql`SELECT i, sum(n)::DOUBLE AS rows, count(*)::DOUBLE AS "values" FROM (${from}) GROUP BY i`,
  );
  const examples =
    known ?? (counts.flat().length > 0 ? await values.first(EXAMPLES, sql`-n, ${values.byValue}`, from) : []);
  return counts.map(([found], i) => ({ rows: 0, values: 0, ...found, examples: examples[i] ?? [] }));
}

function extremesOf(values: DistinctValues, isTyped: Sql): Promise<{ min: string; max: string }[][]> {
  const ends = sql`SELECT i, min(place) AS low, max(place) AS high, min(text) AS first, max(text) AS last
    FROM (SELECT i, place, CASE WHEN NOT ${isTyped} THEN lower(v) END AS text FROM ${values.table}) GROUP BY i`;
  return values.ask(sql`
    SELECT i, min_by(v, row(${values.byValue})) AS min, max_by(v, row(${values.byValue})) AS max FROM ${values.table} JOIN (${ends}) USING (i)
    WHERE CASE WHEN ${isTyped} THEN place IN (low, high) ELSE lower(v) IN (first, last) END GROUP BY i`);
}

async function describe(values: DistinctValues, rowCount: number, room: number): Promise<ColumnProfile[]> {
  const { table, columns } = values;
  const isTyped = byColumn(
    columns.map(({ type }) => (type.kind === 'text' ? undefined : sql`TRUE`)),
    sql`FALSE`,
  );
  const where = (test: Sql, known?: Tally[][]): Promise<Finding[]> =>
    findingsOf(values, sql`FROM ${table} WHERE ${test}`, known);
  const totals = await totalsOf(values);
  const extremes = await extremesOf(values, isTyped);
  const commonest = await values.first(COMMONEST, sql`-n, ${values.byValue}`);
  const rarest = await values.first(TOP, sql`n, ${values.byValue}`);
  const spreads = await spreadsOf(values, (i) => totals[i]?.decimals === 0);
  const needsList = (i: number): boolean =>
    (totals[i]?.distinct ?? 0) > COMMONEST &&
    (columns[i]?.type.kind === 'text' || (columns[i]?.type.kind === 'number' && totals[i]?.decimals === 0));
  const valueLists = await valueListsOf(values, needsList, room);
  const shapes = await values.ask<Tally & { count: number }>(sql`
    SELECT i, shape AS value, sum(n)::DOUBLE AS rows, count(*) OVER (PARTITION BY i)::DOUBLE AS count FROM ${table} GROUP BY i, shape
    QUALIFY row_number() OVER (PARTITION BY i ORDER BY sum(n) DESC, shape) <= ${TOP} ORDER BY i, rows DESC, value`);
  const repeated = await where(
    sql`n > 1`,
    commonest.map((first) => first.filter(({ rows }) => rows > 1).slice(0, EXAMPLES)),
  );
  const misfits = await where(sql`${isTyped} AND place IS NULL`);
  const straySpaces = await where(sql`is_spaced`);
  const folded = caseless(sql`v`);
  const alike = sql`SELECT i, ${folded} FROM ${table} WHERE v <> ${folded}`;
  const shared = sql`SELECT i, ${folded} FROM ${table} WHERE (i, ${folded}) IN (${alike}) GROUP BY ALL HAVING count(*) > 1`;
  const caseVariants = await where(sql`(i, ${folded}) IN (${shared})`);

  const none: Finding = { rows: 0, values: 0, examples: [] };
  return columns.map((read, i): ColumnProfile => {
    const own = totals[i];
    return {
      name: read.column.name,
      type: read.type,
      reading: read.reading,
      sqlType: sqlTypeOf(read, own),
      filled: own?.filled ?? 0,
      empty: rowCount - (own?.filled ?? 0),
      distinct: own?.distinct ?? 0,
      ...extremes[i]?.[0],
      commonest: commonest[i] ?? [],
      rarest: rarest[i] ?? [],
      valueList: valueLists[i],
      lengths: own && { min: own.shortest, max: own.longest, total: own.characters, maxTrimmed: own.maxTrimmed },
      ...(own && sumAndAverage(read, own)),
      spread: spreads[i],
      shapes: (shapes[i] ?? []).map(({ value, rows }) => ({ value, rows })),
      shapeCount: shapes[i]?.[0]?.count ?? 0,
      repeated: repeated[i] ?? none,
      misfits: misfits[i] ?? none,
      straySpaces: straySpaces[i] ?? none,
      caseVariants: caseVariants[i] ?? none,
    };
  });
}

/** Is given the next columns of a profile that has more to come. */
export type OnColumns = (columns: ColumnProfile[]) => void;

export async function profileColumns(
  { query, columns, count }: Omit<Rows, 'keyLimit'>,
  job: Job,
  onColumns?: OnColumns,
): Promise<ColumnProfile[]> {
  const room = roomForValues(columns.length);
  const [read, profiles]: [ReadColumn[], ColumnProfile[]] = [[], []];
  while (profiles.length < columns.length) {
    const start = profiles.length;
    const cells = Math.min(CELLS_PER_BATCH, FIRST_CELLS + start * count);
    const end = start + Math.max(1, Math.min(COLUMNS_PER_BATCH, Math.floor(cells / count)));
    job.trace.advance(start / columns.length, `${formatCount(start)} of ${counted(columns.length, 'column')}`);
    // Types are cheaper to work out together, but the first columns must not wait for all the others'.
    if (end > read.length)
      read.push(...(await Promise.all(columns.slice(read.length, end + 2 * start).map(readColumn))));
    const batch = await DistinctValues.of(query, read.slice(start, end), job, (values) =>
      describe(values, count, room),
    );
    profiles.push(...batch);
    if (profiles.length < columns.length) onColumns?.(batch);
  }
  return profiles;
}
