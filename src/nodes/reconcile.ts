import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { asNumber, isNull } from '../expression/cells';
import { type Column, findColumn, sameName } from '../expression/column';
import { compileTotal } from '../expression/compile';
import { dateOfColumn } from '../expression/formats/date-reader';
import { DECIMAL } from '../expression/formats/number-reader';
import { phrase, strong } from '../expression/words';
import { CONSTRAINT_FIELDS, scopeOf } from './constraint';
import { field } from './field';
import { cellsOf, filledKeys, hasNullPart, isAmong, keyOf, presentColumns, shownKey } from './keys';
import { type Check, defineKind, type NodeOf, type Reconciled, type Test } from './kind';
import { type Matching, matchingFields, matchingOf, matchingProblems, referenceOf } from './matching';
import { namedValues, shown } from './message';
import { asCells, cellAt, type Context, type Rows, unionAll } from './rows';

const compared = z.strictObject({
  column: z.string(),
  with: z.string().optional(),
  tolerance: z.number().min(0).max(1e15).optional(),
});

export type Compared = z.infer<typeof compared>;

const fields = {
  ...matchingFields('Compare with'),
  compare: field(z.array(compared), {
    label: 'Columns to compare',
    help: 'Each has a `column`, the one to compare it `with` if that has another name, and for numbers a `tolerance`. Without it, all that both sides have.',
    editor: 'compare',
    names: 'compared',
  }),
  ...CONSTRAINT_FIELDS,
};

export type ReconcileNode = NodeOf<typeof fields>;

interface Pair {
  ours: Column;
  theirs: Column;
  /** What both columns hold, or else text. */
  kind: string;
  tolerance: number;
}

export async function pairsOf(
  { compare }: ReconcileNode,
  rows: Rows,
  other: Rows,
  { key, theirKey }: Matching,
): Promise<Pair[]> {
  const isShared = (column: Column): boolean =>
    !key.includes(column) &&
    other.columns.some((theirs) => !theirKey.includes(theirs) && sameName(theirs.name, column.name));
  const wanted = compare ?? rows.columns.filter(isShared).map(({ name }): Compared => ({ column: name }));
  return Promise.all(
    wanted.map(async ({ column, with: theirName = column, tolerance = 0 }) => {
      const [ours, theirs] = [findColumn(rows.columns, column), findColumn(other.columns, theirName)];
      const [{ kind }, { kind: theirKind }] = await Promise.all([ours.type(), theirs.type()]);
      return { ours, theirs, tolerance, kind: kind === theirKind ? kind : 'text' };
    }),
  );
}

/** Cells that are the same text are equal at once, so that few are read as numbers or dates. */
export async function differs({ ours, theirs, kind, tolerance }: Pair): Promise<Sql> {
  let isAlike = sql`false`;
  if (kind === 'date')
    isAlike = sql`${dateOfColumn(ours.cell, await ours.dateReading())} = ${dateOfColumn(theirs.cell, await theirs.dateReading())}`;
  if (kind === 'number') {
    const [a, b] = [asNumber(ours.cell, await ours.numberStyle()), asNumber(theirs.cell, await theirs.numberStyle())];
    const most = sql`CAST(${tolerance.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 18 })} AS ${DECIMAL})`;
    // The gap between two huge numbers of unlike signs would overflow.
    isAlike =
      tolerance === 0
        ? sql`${a} = ${b}`
        : sql`CASE WHEN abs(CAST(${a} AS DOUBLE) - CAST(${b} AS DOUBLE)) < 1e19 THEN abs(${a} - ${b}) <= ${most} END`;
  }
  return sql`CASE WHEN ${ours.cell} = ${theirs.cell} THEN false WHEN ${isNull(ours)} OR ${isNull(theirs)} THEN ${isNull(ours)} <> ${isNull(theirs)}
    ELSE (${isAlike}) IS NOT TRUE END`;
}

/** The count of the rows, and the sum of each of these columns. */
async function totalsOf(rows: Rows, columns: Column[], context: Context): Promise<string[]> {
  const sums = await Promise.all(
    columns.map(
      async ({ name }) =>
        (await compileTotal({ kind: 'call', name: 'SUM', args: [{ kind: 'column', name }] }, scopeOf(rows, context)))
          .text,
    ),
  );
  const all = [sql`count(*)::VARCHAR`, ...sums];
  const found = await context.row<Record<string, string | null>>(
    sql`SELECT ${asCells(all)} FROM (${rows.query}) GROUP BY ()`,
  );
  return all.map((_, i) => found[`c${i}`] ?? '');
}

/** The keys that only the other side has, under our names for them. */
async function extraKeys(
  node: ReconcileNode,
  ourTables: readonly Rows[],
  other: Rows,
  matching: Matching,
  context: Context,
): Promise<NonNullable<Check['rowless']>> {
  const { key, theirKey, theirs } = matching;
  const ourKeys = ourTables.flatMap(({ columns, query }) => {
    const own = presentColumns(keyOf(node), columns);
    return own ? filledKeys(keyOf(node), own, query) : [];
  });
  const known = unionAll(await Promise.all(ourKeys));
  const table = await context.table(sql`
    SELECT min(k) AS k, ${asCells(cellsOf(theirKey).map((cell) => sql`min(${cell})`))}
    FROM (SELECT *, ${sql.join(theirs.map((cell, i) => sql`${cell} AS ${sql.raw(`key${i}`)}`))} FROM (${other.query}) WHERE NOT ${hasNullPart(theirKey)} AND NOT ${isAmong(theirs, known)})
    GROUP BY ${sql.join(theirs.map((_, i) => sql.raw(`key${i}`)))}`);
  const columns = key.map((column, i) => ({ ...column, cell: cellAt(i) }));
  return {
    query: sql`SELECT k, ${shownKey(columns)} || ${` is in ${referenceOf(node)}, but in no row that reaches this rule`} AS message FROM ${table}`,
    rows: { query: sql`SELECT * FROM ${table}`, columns, count: 0, keyLimit: other.keyLimit },
  };
}

export const reconcile = defineKind({
  kind: 'reconcile',
  role: 'constraint',
  group: 'Constraints',
  label: 'Reconcile',
  help: 'Two tables must have the same keys, and the same values under each.',
  icon: 'reconcile',
  prefix: 'SAME',
  dimension: 'Accuracy',
  fields,
  summary: ({ references }) => (references?.node ? `Same as ${references.node}` : 'Reconcile'),
  reference: referenceOf,
  problems: matchingProblems,
  passesWhen: ({ columns = [], references }) =>
    references?.node && columns.length > 0
      ? phrase(
          'one row of ',
          strong(references.node),
          ' has the same ',
          strong(listed(columns)),
          ' and the same values',
        )
      : undefined,

  async check(node, rows, context) {
    const { job, parent, allRows = rows } = context;
    const name = referenceOf(node) ?? '';
    const other = (await parent()).rows;
    const matching = await matchingOf(node, rows, other);
    const { key } = matching;
    const pairs = await locate({ field: 'compare' }, () => pairsOf(node, rows, other, matching));
    const theirCell = (i: number): Sql => sql.raw(`theirs${i}`);
    const joined = pairs.map((pair, i) => ({ ...pair, theirs: { ...pair.theirs, cell: theirCell(i) } }));
    const flags = joined.map((_, i) => sql.raw(`differs${i}`));
    const tests = await Promise.all(joined.map(async (pair, i) => sql`${await differs(pair)} AS ${flags[i] ?? null}`));
    const found = matching.grouped(pairs.map(({ theirs }, i) => sql`min(${theirs.cell}) AS ${theirCell(i)}`));
    const table = await job.table(sql`
      SELECT * FROM (SELECT ${sql.join([sql`*`, ...tests])} FROM (${rows.query}) AS ours LEFT JOIN (${found}) AS theirs ON ${matching.on})
      WHERE ${sql.join([sql`coalesce(matches, 0) <> 1`, ...flags], ' OR ')}`);

    const fails = (test: Sql, message: Sql, reason: string, columns = key): Test => ({
      over: sql`SELECT * FROM ${table} WHERE ${test}`,
      verdict: sql`false`,
      message,
      reason: async () => sql`${reason}`,
      columns,
    });
    const [isEmpty, here] = [hasNullPart(key), shownKey(key)];
    const rowless = await extraKeys(node, [allRows, (await context.appended?.()) ?? []].flat(), other, matching, job);
    async function reconciled(): Promise<Reconciled> {
      const summed = pairs.filter(({ kind }) => kind === 'number');
      const [ours, theirs] = [
        await totalsOf(
          rows,
          summed.map((pair) => pair.ours),
          job,
        ),
        await totalsOf(
          other,
          summed.map((pair) => pair.theirs),
          job,
        ),
      ];
      const missing = await job.count(sql`SELECT k FROM ${table} WHERE matches IS NULL`);
      return {
        missing,
        extra: await job.count(rowless.query),
        different: (await job.count(sql`SELECT k FROM ${table}`)) - missing,
        totals: ['Rows', ...summed.map((pair) => pair.ours.name)].map((of, i) => ({
          of,
          ours: ours[i] ?? '',
          theirs: theirs[i] ?? '',
        })),
      };
    }
    return {
      constraintType: 'RC',
      requirement: `Each ${listed(key.map((part) => part.name))} must be in ${name} once, with the same values`,
      tests: [
        fails(isEmpty, sql`${namedValues(key)} || ${`, so the row cannot be found in ${name}`}`, 'Empty key'),
        fails(sql`matches IS NULL AND NOT ${isEmpty}`, sql`${here} || ${` is not in ${name}`}`, `Not in ${name}`),
        fails(sql`matches > 1`, sql`${here} || ${` is in ${name} `} || matches || ' times'`, `Repeated in ${name}`),
        ...joined.map(({ ours, theirs }, i) =>
          fails(
            sql`matches = 1 AND ${flags[i] ?? null}`,
            sql`${`${ours.name} is `} || ${shown(ours)} || ', but ' || ${shown(theirs)} || ${` in ${name}`}`,
            `Differs from ${name}`,
            [ours],
          ),
        ),
      ],
      rowless,
      reconciled: await reconciled(),
    };
  },
});
