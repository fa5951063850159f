import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { type Column, sameName } from '../../expression/column';
import { compileValue } from '../../expression/compile';
import { columnsIn, type Expr } from '../../expression/tree';
import { coveredRows, scopeOf } from '../../nodes/constraint';
import type { CheckContext, Test } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { asCells, type Rows, unionAll } from '../../nodes/rows';
import { nodeNamed } from '../analyse';
import { checkRule, constraintKind, type Rule } from '../checkpoint';
import { stageAfter } from '../effect';
import { type Failures, numberedAsAt, textList } from './failures';
import { type Guess, guessesFor } from './guesses';
import { MOST_TIED_CELLS } from './limits';
import { numberSpellings } from './spelling';

/** A new value for the cells of one column that break a rule with the same value. */
export interface Proposal extends Guess {
  rule: string;
  column: string;
  was: string;
  /** The rows' `n`. */
  rows: number[];
}

export interface Proposals {
  /** The sure ones first, and then by their rows. */
  proposals: Proposal[];
  /** Whether there may be more, past the cells that can be corrected at once. */
  isPartial: boolean;
}

type Cell = Guess & { n: number; was: string };

/** A majority below this is often wrong. */
const SURE_SHARE = 2 / 3;

/** A rule at its checkpoint. `open` is a query for the `n` of the rows whose cell in `column` is still to be fixed. */
interface Broken {
  rule: Rule;
  rows: Rows;
  column: Column;
  open: Sql;
  context: CheckContext;
  failures: Failures;
}

async function fromGroups({ over, likely }: Test, { column, open, context }: Broken): Promise<Cell[]> {
  if (!over || !likely) return [];
  const found = await context.job.db.rows<Omit<Cell, 'why' | 'isSure'> & { support: number; among: number }>(sql`
    SELECT n::DOUBLE AS n, coalesce(${column.cell}, '') AS was, ${likely.value} AS "to",
      ${likely.support}::DOUBLE AS support, ${likely.among}::DOUBLE AS among
    FROM (${over}) WHERE n IN (${open}) AND ${likely.value} IS NOT NULL ORDER BY n LIMIT ${MOST_TIED_CELLS + 1}`);
  return found.map(({ support, among, ...cell }) => ({
    ...cell,
    why: `As in ${formatCount(support)} of ${formatCount(among)} like rows`,
    isSure: support > 1 && support >= SURE_SHARE * among,
  }));
}

/** The other side of `column = …`. */
function formulaIn(expr: Expr, { name }: Column): Expr | undefined {
  if (expr.kind !== 'compare' || expr.op !== '=') return undefined;
  const isOwn = (side: Expr): boolean => side.kind === 'column' && sameName(side.name, name);
  const formula = isOwn(expr.left) ? expr.right : isOwn(expr.right) ? expr.left : undefined;
  return formula && columnsIn(formula).length > 0 ? formula : undefined;
}

/** Where another cell of the row is wrong too, it may be the cause. */
async function fromFormula(formula: Expr, { rows, column, open, context, failures }: Broken): Promise<Cell[]> {
  const { text, kind, columns } = await compileValue(formula, scopeOf(rows, context.job));
  if (kind === 'date') return [];
  const spelled = kind === 'number' ? sql`(${await numberSpellings(sql`worked`, column, true)})[1]` : sql`worked`;
  const others = textList(columns.map(({ name }) => name).filter((name) => name !== column.name));
  const suspect = sql`SELECT n FROM ${failures.table} WHERE list_has_any(list_select(${textList(failures.names)}, marks), ${others})`;
  const found = await context.job.db.rows<Omit<Cell, 'why'>>(sql`
    SELECT n::DOUBLE AS n, coalesce(${column.cell}, '') AS was, ${spelled} AS "to", n NOT IN (${suspect}) AS "isSure"
    FROM (SELECT *, ${text} AS worked FROM (${rows.query}) WHERE n IN (${open})) WHERE worked IS NOT NULL ORDER BY n LIMIT ${MOST_TIED_CELLS + 1}`);
  return found.map((cell) => ({ ...cell, why: 'Worked out by the rule' }));
}

async function fromValues({ rule, rows, column, open, context, failures }: Broken): Promise<Cell[]> {
  const cells = await context.job.db.rows<{ n: number; was: string }>(sql`
    SELECT n::DOUBLE AS n, ${column.cell} AS was FROM (${rows.query})
    WHERE n IN (${open}) AND ${column.cell} IS NOT NULL ORDER BY n LIMIT ${MOST_TIED_CELLS + 1}`);
  const values = cells.map(({ was }) => was);
  const guesses = await guessesFor(values, rule.name, column, rows, failures.evaluation);
  return cells.flatMap((cell) => {
    const guess = guesses.get(cell.was);
    return guess ? { ...cell, ...guess } : [];
  });
}

/** Those with which the row passes the rule. */
async function passing(cells: Cell[], { rule, rows, column, context }: Broken): Promise<Cell[]> {
  if (cells.length === 0) return [];
  const news = sql`SELECT unnest([${sql.join(cells.map(({ n }) => n))}]::BIGINT[]) AS n, unnest(${textList(cells.map(({ to }) => to))}) AS proposed`;
  const mended = asCells(rows.columns.map((other) => (other === column ? sql`nullif(proposed, '')` : other.cell)));
  const table = await context.job.table(sql`SELECT k, n, ${mended} FROM (${rows.query}) JOIN (${news}) USING (n)`);
  const { violations } = await checkRule(rule, { ...rows, query: sql`SELECT * FROM ${table}` }, context);
  const failing = await context.job.db.rows<{ n: number }>(
    unionAll(violations.map(({ query }) => sql`SELECT n::DOUBLE AS n FROM (${query})`)),
  );
  const numbers = new Set(failing.map(({ n }) => n));
  return cells.filter(({ n }) => !numbers.has(n));
}

async function cellsFor(broken: Broken): Promise<Cell[]> {
  const { rule, rows, column, context } = broken;
  const kind = constraintKind(rule);
  // Whether a key is taken depends on the other rows.
  if (kind.key) return [];
  const { tests } = await kind.check(rule, await coveredRows(rule.onlyWhen, rows, context.job), context);
  const ofGroups = tests.find(({ likely }) => likely);
  if (ofGroups) return fromGroups(ofGroups, broken);
  const tree = await kind.condition?.(rule);
  const formula = tree && !tree.rejects && formulaIn(tree.expr, column);
  return passing(await (formula ? fromFormula(formula, broken) : fromValues(broken)), broken);
}

/** One proposal for a cell: a sure one before a doubtful one. Where sure ones differ, it is doubtful. */
function gathered(cells: readonly (Cell & Pick<Proposal, 'rule' | 'column'>)[]): Proposals {
  const chosen = new Map<string, (typeof cells)[number]>();
  for (const cell of cells.toSorted((a, b) => Number(b.isSure) - Number(a.isSure))) {
    const key = `${cell.n} ${cell.column}`;
    const first = chosen.get(key);
    if (!first) chosen.set(key, cell);
    else if (cell.isSure && cell.to !== first.to) chosen.set(key, { ...first, isSure: false });
  }
  const lines = new Map<string, Proposal>();
  for (const { n, ...cell } of [...chosen.values()].slice(0, MOST_TIED_CELLS)) {
    const key = JSON.stringify([cell.rule, cell.column, cell.was, cell.to, cell.why, cell.isSure]);
    const line = lines.get(key) ?? { ...cell, rows: [] };
    line.rows.push(n);
    lines.set(key, line);
  }
  const proposals = [...lines.values()].sort(
    (a, b) => Number(b.isSure) - Number(a.isSure) || b.rows.length - a.rows.length,
  );
  return { proposals, isPartial: chosen.size > MOST_TIED_CELLS };
}

/** The likely right values for the errors of one rule, or of all, that blame a single cell with no `pending` correction. */
export async function proposalsFor(failures: Failures, pending: Sql, only?: string): Promise<Proposals> {
  const { evaluation, target, table, names, stage } = failures;
  const { graph, job } = evaluation;
  const waiting = sql`SELECT * FROM ${table} ANTI JOIN ${pending} AS p ON p.n = ${table}.n AND p.place = marks[1] WHERE len(marks) = 1`;
  const blamed = await job.db.rows<{ node: string; place: number }>(
    sql`SELECT DISTINCT node, marks[1]::INTEGER AS place FROM (${waiting}) ORDER BY place`,
  );
  const cells: Parameters<typeof gathered>[0][number][] = [];
  for (const name of new Set(stage.violations.map(({ node }) => node))) {
    for (const { place } of blamed.filter(({ node }) => node === name && name === (only ?? name))) {
      const [rule, shown] = [nodeNamed(graph.flow, name), names[place - 1] ?? ''];
      if (!hasRole(rule, 'constraint')) continue;
      const input = await stageAfter(rule, evaluation);
      const rows = await numberedAsAt(target, input.rows, evaluation);
      const own = graph.nameBefore(nodeNamed(graph.flow, target), rule)(shown);
      const column = rows.columns.find((other) => sameName(other.name, own));
      if (!column) continue;
      const open = sql`SELECT n FROM (${waiting}) WHERE node = ${name} AND marks[1] = ${place}`;
      const context = evaluation.contextFor(rule, undefined, input);
      const found = await cellsFor({ rule, rows, column, open, context, failures }).catch(unlessRefused);
      for (const cell of found ?? []) cells.push({ ...cell, rule: name, column: shown });
    }
  }
  return gathered(cells);
}
