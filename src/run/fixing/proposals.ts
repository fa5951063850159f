import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import { type Column, sameName } from '../../expression/column';
import { compileValue } from '../../expression/compile';
import { columnsIn, type Expr } from '../../expression/tree';
import { coveredRows, scopeOf } from '../../nodes/constraint';
import type { CheckContext, Test } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { asCells, type Rows, unionAll } from '../../nodes/rows';
import { checkRule, constraintKind, type Rule } from '../evaluation/checkpoint';
import { nodeNamed } from '../inspection/analyse';
import { stageAfter } from '../inspection/effect';
import { type Failures, isListed, numberedAsAt, textList } from './failures';
import { type Guess, guessesFor } from './guesses';
import { MOST_TIED_CELLS } from './limits';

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
type Named = Cell & Pick<Proposal, 'rule' | 'column'>;

/** A rule at its checkpoint. `open` is a query for the `n` of the rows in which it blames `column`. */
interface Broken {
  rule: Rule;
  rows: Rows;
  column: Column;
  open: Sql;
  context: CheckContext;
  failures: Failures;
  nameAtTarget: (name: string) => string;
}

/** Whether no rule blames these cells of the row. One that is wrong may be the cause of the error at hand. */
function areSound(columns: readonly Column[], { column, failures, nameAtTarget }: Broken): Sql {
  const others = textList(columns.filter((other) => other !== column).map(({ name }) => nameAtTarget(name)));
  return sql`n NOT IN (SELECT n FROM ${failures.table} WHERE list_has_any(list_select(${textList(failures.names)}, marks), ${others}))`;
}

async function fromGroups({ over, likely }: Test, broken: Broken): Promise<Cell[]> {
  if (!over || !likely) return [];
  const { column, open, context } = broken;
  const found = await context.job.db.rows<Cell>(sql`
    SELECT n::DOUBLE AS n, coalesce(${column.cell}, '') AS was, ${likely.value} AS "to", ${likely.why} AS why,
      ${likely.isSure} AND ${areSound(likely.restsOn, broken)} AS "isSure"
    FROM (${over}) WHERE n IN (${open}) AND ${likely.value} IS NOT NULL ORDER BY n LIMIT ${MOST_TIED_CELLS + 1}`);
  return found.map((cell) => ({ ...cell }));
}

/** The other side of `column = …`. */
function formulaIn(expr: Expr, { name }: Column): Expr | undefined {
  if (expr.kind !== 'compare' || expr.op !== '=') return undefined;
  const isOwn = (side: Expr): boolean => side.kind === 'column' && sameName(side.name, name);
  const formula = isOwn(expr.left) ? expr.right : isOwn(expr.right) ? expr.left : undefined;
  return formula && columnsIn(formula).length > 0 ? formula : undefined;
}

/** 12.5 as 12.50, in place of 13.99. */
function withDecimalsOf(was: string, number: string, mark: string): string {
  const [[whole, decimals = ''], [, wanted = '']] = [number.split(mark), was.split(mark)];
  return /^\d+$/.test(wanted) ? `${whole}${mark}${decimals.padEnd(wanted.length, '0')}` : number;
}

async function fromFormula(formula: Expr, broken: Broken): Promise<Cell[]> {
  const { rows, column, open, context } = broken;
  const { text, kind, columns } = await compileValue(formula, scopeOf(rows, context.job));
  const style = kind === 'number' ? await column.numberStyle() : undefined;
  // These would come out in another spelling than the column's.
  if (kind === 'date' || style?.unit) return [];
  const found = await context.job.db.rows<Omit<Cell, 'why'>>(sql`
    SELECT n::DOUBLE AS n, coalesce(${column.cell}, '') AS was, worked AS "to", ${areSound(columns, broken)} AS "isSure"
    FROM (SELECT *, ${text} AS worked FROM (${rows.query}) WHERE n IN (${open}))
    WHERE worked IS NOT NULL ORDER BY n LIMIT ${MOST_TIED_CELLS + 1}`);
  return found.map(({ n, was, to, isSure }) => {
    const spelled = style ? withDecimalsOf(was, to.replace('.', style.mark), style.mark) : to;
    return { n, was, to: spelled, isSure, why: 'Worked out by the rule' };
  });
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

/** One proposal for a cell: a value before an empty cell, and then a sure one. Where sure values differ, it is doubtful. */
function gathered(cells: readonly Named[]): Proposals {
  const chosen = new Map<string, Named>();
  for (const cell of cells.toSorted((a, b) => Number(!a.to) - Number(!b.to) || Number(b.isSure) - Number(a.isSure))) {
    const key = `${cell.n} ${cell.column}`;
    const first = chosen.get(key);
    if (!first) chosen.set(key, cell);
    else if (cell.isSure && cell.to && cell.to !== first.to) chosen.set(key, { ...first, isSure: false });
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

async function cellsOfRule(rule: Rule, failures: Failures): Promise<Named[]> {
  const { evaluation, target, table, names } = failures;
  const { graph, job } = evaluation;
  const errors = sql`SELECT n, marks[1] AS place FROM ${table} WHERE node = ${rule.name} AND len(marks) = 1`;
  const blamed = await job.db.rows<{ place: number }>(
    sql`SELECT DISTINCT place::INTEGER AS place FROM (${errors}) ORDER BY place`,
  );
  const input = await stageAfter(rule, evaluation);
  const rows = await numberedAsAt(target, input.rows, evaluation);
  const nameAtTarget = graph.nameAt(rule, nodeNamed(graph.flow, target));
  const context = evaluation.contextFor(rule, undefined, input);
  const cells: Named[] = [];
  for (const { place } of blamed) {
    const shown = names[place - 1] ?? '';
    const column = rows.columns.find(({ name }) => sameName(nameAtTarget(name), shown));
    const open = sql`SELECT n FROM (${errors}) WHERE place = ${place}`;
    const found =
      column && (await cellsFor({ rule, rows, column, open, context, failures, nameAtTarget }).catch(unlessRefused));
    for (const cell of found ?? []) cells.push({ ...cell, rule: rule.name, column: shown });
  }
  return cells;
}

/** The likely right values for the errors of one rule, or of all, that blame a single cell. */
export async function proposalsFor(failures: Failures, only?: string): Promise<Proposals> {
  const broken = new Set(failures.stage.violations.filter(({ count }) => count > 0).map(({ node }) => node));
  const cells: Named[][] = [];
  for (const name of broken) {
    const rule = nodeNamed(failures.evaluation.graph.flow, name);
    if (name === (only ?? name) && hasRole(rule, 'constraint')) cells.push(await cellsOfRule(rule, failures));
  }
  return gathered(cells.flat());
}

/** Without the cells that have a `pending` correction. This is far quicker than proposing anew after each fix. */
export async function stillOpen(found: Proposals, { names, evaluation }: Failures, pending: Sql): Promise<Proposals> {
  const numbers = found.proposals.flatMap(({ rows }) => rows);
  const corrected = await evaluation.job.db.rows<{ n: number; place: number }>(
    sql`SELECT n::DOUBLE AS n, place::INTEGER AS place FROM ${pending} WHERE ${isListed(sql`n`, numbers)}`,
  );
  const done = new Set(corrected.map(({ n, place }) => `${n} ${names[place - 1]}`));
  const left = found.proposals.map((one) => ({
    ...one,
    rows: one.rows.filter((n) => !done.has(`${n} ${one.column}`)),
  }));
  return { ...found, proposals: left.filter(({ rows }) => rows.length > 0) };
}
