import { type Sql, sql } from '../database/sql';
import { unlessRefused } from '../errors/sluice-error';
import { type Column, sameName } from '../expression/column';
import { describeColumns } from '../expression/column-types';
import { bitsOf, type VerbatimRecords } from '../files/delimited/verbatim';
import type { Narrowing } from '../files/table';
import { writeTable } from '../files/write';
import type { Graph } from '../flow/graph';
import { columnsNamedBy } from '../flow/rename-column';
import { coverageOf } from '../nodes/constraint';
import type { FlowNode } from '../nodes/kind';
import { hasRole, isEnabled } from '../nodes/registry';
import { cellAt } from '../nodes/rows';
import type { TargetNode } from '../nodes/target';
import { constraintKind, type Rule } from './checkpoint';
import type { ColumnHints, Job } from './job';

/**
 * Stores of a file only what its rules need. Those that a row can answer by itself are tried as it is read, and their
 * columns are kept only for the doubtful rows, which did not pass them all. The rules then run as ever, on those rows.
 * A cell that is not stored for every row has another name, so a query that wants it fails and cannot answer wrongly.
 */
export interface Sieve {
  narrowing: Narrowing;
  /** For a rule that was tried: a query for the doubtful ones of `rows`, with their cells. */
  doubtful(rule: string, rows: Sql): Sql | undefined;
}

const takesBytes = ({ mode = 'replace', columns, staticControl }: TargetNode): boolean =>
  mode === 'replace' && !columns && !staticControl;

/** The rules that a source's rows reach, if nothing else looks at their cells. */
export function onlyReaders(source: FlowNode, graph: Graph): Rule[] | undefined {
  const reached = new Set([source]);
  for (const node of reached) for (const next of graph.fed(node)) if (!graph.publishes(next)) reached.add(next);
  if (graph.flow.nodes.some((node) => reached.has(graph.reference(node) as FlowNode))) return undefined;
  const [, ...readers] = reached;
  const isPlain = readers.every((node) => hasRole(node, 'constraint') || (hasRole(node, 'target') && takesBytes(node)));
  return isPlain ? readers.filter((node) => hasRole(node, 'constraint') && isEnabled(node)) : undefined;
}

class NeedsOtherRows extends Error {}

function otherRows(): never {
  throw new NeedsOtherRows();
}

/** Whether a row may not pass the rule. Nothing where that depends on other rows, as a key or a column's type does. */
async function doubtOf(rule: Rule, columns: Column[], job: Job): Promise<Sql | undefined> {
  const unread = { query: sql`unread`, columns, count: 0, keyLimit: 0 };
  try {
    const { tests } = await constraintKind(rule).check(rule, unread, { job, parent: otherRows, taken: otherRows });
    if (tests.some(({ over }) => over)) return undefined;
    const verdicts = tests.map(({ verdict }) => sql`(${verdict}) IS NOT TRUE`);
    const covers = (await coverageOf(rule.onlyWhen, unread, job)) ?? true;
    return sql`((${covers}) AND (${sql.join([...verdicts, false], ' OR ')}))`;
  } catch (error) {
    // A rule that is refused here is refused again when its turn comes.
    return error instanceof NeedsOtherRows ? undefined : unlessRefused(error);
  }
}

/** Nothing where every cell is needed. */
export async function sieveOf(
  rules: readonly Rule[],
  headers: string[],
  hints: ColumnHints,
  job: Job,
): Promise<Sieve | undefined> {
  const columns = describeColumns({ db: otherRows, rows: sql`unread`, headers, ...hints });
  const doubts = new Map<string, Sql>();
  const [whole, partial] = [new Set([0]), new Set<number>()];
  for (const rule of rules) {
    const [doubt, names] = [await doubtOf(rule, columns, job), await columnsNamedBy(rule)];
    if (doubt) doubts.set(rule.name, doubt);
    for (const [index, header] of headers.entries())
      if (names.some((name) => sameName(name, header))) (doubt ? partial : whole).add(index);
  }
  if (whole.size === headers.length) return undefined;
  const sifted = [...partial].filter((index) => !whole.has(index)).map(cellAt);
  const isDoubtful = sql.join([...doubts.values(), false], ' OR ');
  // In one list, they take no more room for a row that passes than one cell would.
  const doubtful = sql`CASE WHEN ${isDoubtful} THEN [${sql.join(sifted)}]::VARCHAR[] END AS doubtful`;
  const restored = sql.join([
    sql`* EXCLUDE (doubtful)`,
    ...sifted.map((cell, place) => sql`doubtful[${place + 1}] AS ${cell}`),
  ]);
  return {
    narrowing: (cells) => sql`SELECT ${sql.join([...whole].map(cellAt))}, ${doubtful} FROM (${cells})`,
    doubtful: (rule, rows) =>
      doubts.has(rule) ? sql`SELECT ${restored} FROM (${rows}) WHERE doubtful IS NOT NULL` : undefined,
  };
}

/** `SELECT k, c0, c1, ...` of the rows that have these keys, read again from their bytes. */
export async function readAgain(records: VerbatimRecords, width: number, keys: Sql, job: Job): Promise<Sql> {
  const columns = Array.from({ length: width }, (_, index) => ({ name: `c${index}`, cell: cellAt(index) }));
  const verbatim = { ...records, leftOut: sql`~${bitsOf(keys, records.sizes.length)}` };
  const file = await writeTable({ query: keys, columns, verbatim }, records.file.name, { format: 'csv' }, job.host);
  const { rows, keyLimit } = await job.load(file, 'own').finally(() => job.host.disk.remove(file));
  const places = await job.table(sql`SELECT DISTINCT k FROM (${keys}) ORDER BY k`);
  const wanted = await job.count(sql`FROM ${places}`);
  if (keyLimit !== wanted) throw new Error(`${keyLimit} of ${wanted} rows were read again`);
  return sql`SELECT places.k, again.* EXCLUDE (k, n) FROM ${places} AS places JOIN (${rows}) AS again ON again.k = places.rowid`;
}
