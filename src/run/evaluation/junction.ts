// Where the paths of several inputs become one.
import { sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import { findColumn, renamedBy, sameName } from '../../expression/column';
import type { CombineNode } from '../../nodes/combine';
import { type FlowNode, inputNames } from '../../nodes/kind';
import { type Origin, translated } from '../../nodes/origins';
import { stepKindOf } from '../../nodes/registry';
import { type Rows, unionAll, type Violations } from '../../nodes/rows';
import { stacked } from '../../nodes/stacking';
import type { Job } from '../jobs/job';
import type { Stage } from './stage';

type Account = Stage['account'];
type Rename = (column: string) => string;

function renamedRows(rows: Rows, rename: Rename): Rows {
  const renamed = <Column extends { name: string }>(columns: Column[]): Column[] =>
    columns.map((column) => ({ ...column, name: rename(column.name) }));
  return {
    ...rows,
    columns: renamed(rows.columns),
    dropped: rows.dropped && { ...rows.dropped, columns: renamed(rows.dropped.columns) },
  };
}

function assertRenamable({ renames = [] }: CombineNode, input: string, rows: Rows, renamed: Rows): void {
  for (const { from, column } of renames) if (from === input) findColumn(rows.columns, column);
  const twice = renamed.columns.find(
    ({ name }, i) => renamed.columns.findIndex((other) => sameName(other.name, name)) < i,
  );
  if (twice)
    throw new SluiceError({
      cause: `Two columns of ${input} would be named "${twice.name}".`,
      remedy: 'Rename the other one too.',
    });
}

/** The errors of each input under the new names and numbers. One from before a fork is kept once. */
function violationsOf(
  list: 'violations' | 'accepted',
  inputs: { stage: Stage; rename: Rename }[],
  origins: Origin[],
): Violations[] {
  const seen = new Set<string>();
  return inputs.flatMap(({ stage, rename }) => {
    const own = stage[list].filter(({ node }) => !seen.has(node));
    for (const { node } of own) seen.add(node);
    const renamed = new Map(own.map(({ rows }) => [rows, rows && renamedRows(rows, rename)]));
    const n = translated(stage.rows.origins ?? [], origins);
    return own.map((found) => ({
      ...found,
      query: sql`SELECT k, ${n} AS n, * EXCLUDE (k, n) FROM (${found.query})`,
      rows: renamed.get(found.rows),
      marked: found.marked.map(rename),
    }));
  });
}

function summed(accounts: readonly Account[]): Account {
  const [first, ...rest] = accounts as [Account, ...Account[]];
  const keys = Object.keys(first) as (keyof Account)[];
  return rest.reduce(
    (sum, account) => ({ ...sum, ...Object.fromEntries(keys.map((key) => [key, sum[key] + account[key]])) }),
    first,
  );
}

/** A row that several branches have seen has passed if one carries it, and else was rejected if one rejects it. */
async function accountOfBranches(
  { rows, violations, starts, waiting = 0 }: Omit<Stage, 'account'>,
  job: Job,
): Promise<Account> {
  const start = summed(Object.values(starts));
  const arrived = sql`SELECT DISTINCT n FROM (${rows.query})`;
  const failed = violations.flatMap(({ type, query }) =>
    type === 'F' ? sql`SELECT n FROM (${query}) WHERE n IS NOT NULL` : [],
  );
  const passed = await job.count(arrived);
  const rejected =
    failed.length > 0
      ? await job.count(
          sql`SELECT DISTINCT n FROM (${unionAll(failed)}) AS failed ANTI JOIN (${arrived}) AS arrived USING (n)`,
        )
      : 0;
  return {
    ...start,
    added: rows.count - passed,
    rejected,
    filtered: Math.max(0, start.read + start.recycled - passed - rejected - waiting),
  };
}

/** `stages` are those of the node's inputs, in their order. */
export async function junctionOf(node: FlowNode, stages: readonly Stage[], job: Job): Promise<Stage> {
  const inputs = await locate({ field: 'renames' }, () =>
    inputNames(node).map((label, i) => {
      const [stage, rename] = [
        stages[i] as Stage,
        (column: string): string => renamedBy(column, stepKindOf(node)?.gathers?.(node, label) ?? []),
      ];
      const rows = renamedRows(stage.rows, rename);
      assertRenamable(node, label, stage.rows, rows);
      return { label, stage, rename, rows };
    }),
  );
  const rows = await stacked(inputs, job);
  const waiting = stages.flatMap((stage) => stage.waiting ?? []);
  const joined = {
    rows,
    violations: violationsOf('violations', inputs, rows.origins ?? []),
    accepted: violationsOf('accepted', inputs, rows.origins ?? []),
    starts: Object.fromEntries(stages.flatMap(({ starts }) => Object.entries(starts))),
    unknown: Object.fromEntries(stages.flatMap(({ unknown }) => Object.entries(unknown))),
    stops: [...new Set(stages.flatMap(({ stops }) => stops))],
    waiting: waiting.length > 0 ? waiting.reduce((a, b) => a + b) : undefined,
    answers: [],
    recycling: stages.find(({ recycling }) => recycling)?.recycling,
  };
  const areApart = stages.flatMap(({ starts }) => Object.keys(starts)).length === Object.keys(joined.starts).length;
  return {
    ...joined,
    account: areApart ? summed(stages.map(({ account }) => account)) : await accountOfBranches(joined, job),
  };
}
