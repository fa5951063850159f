import { type Sql, sql } from '../../database/sql';
import { containsInAnyCase } from '../../expression/cells';
import { numberInWords } from '../../nodes/origins';
import { violationCount } from '../../nodes/rows';
import type { Account } from '../results';
import { type Failures, isListed, textList } from './failures';
import { nearestValid } from './nearest';

/** The rows that break one rule with the same cells. */
interface Value {
  rule: string;
  columns: string[];
  cells: string[];
}

export interface ValueGroup extends Value {
  rows: number;
  /** The first row's. */
  message: string;
  /** Rows in which one of these cells has a correction that is not checked yet, and what those corrections give. */
  corrected: number;
  correctedTo: string[];
  nearest?: string;
}

/** Which errors to list. */
export interface ErrorFilter {
  rule?: string;
  value?: Value;
  /** Text to find in any cell, ignoring case. */
  search?: string;
}

/** Some of a value's rows, by their numbers: `only` these, or else all but `except`. */
export interface RowSelection {
  only?: number[];
  except?: number[];
}

export interface Overview {
  account: Account;
  /** Set where rows wait for calls, which only a run makes. What becomes of them is not known. */
  waiting?: number;
  columns: string[];
  /** How many of the rules' errors only warn. */
  warnings: number;
  /** The nodes that found errors, in the path's order. `hasCells` is false for damaged records and table checks. */
  rules: { name: string; errors: number; hasCells: boolean; message?: string }[];
}

export interface ValueGroups {
  groups: ValueGroup[];
  distinct: number;
  rows: number;
  corrected: number;
}

export interface FailingRow {
  n: number;
  /** Its row number, with its file where there are several. */
  number: string;
  /** The node that saw these cells. */
  at: string;
  cells: string[];
  /** `columns` are indexes in `cells`. */
  errors: { rule: string; message: string; isWarning: boolean; columns: number[] }[];
  /** Corrections that are not checked yet, by index in `cells`. */
  pending: Record<number, string>;
}

export function overview({ stage, names }: Failures): Overview {
  const found = stage.violations.filter(({ count }) => count > 0);
  const rules = [...new Set(found.map(({ node }) => node))].map((name) => {
    const own = found.filter(({ node }) => node === name);
    return { name, errors: violationCount(own), hasCells: own.some(({ rows }) => rows), message: own[0]?.requirement };
  });
  const warnings = violationCount(found.filter(({ type }) => type === 'W'));
  return {
    account: { ...stage.account, passed: stage.rows.count },
    waiting: stage.waiting,
    columns: names,
    warnings,
    rules,
  };
}

function errorsIn({ table, names, stage }: Failures, { value, rule = value?.rule, search }: ErrorFilter): Sql {
  const nodes = rule ? [rule] : stage.violations.filter(({ rows }) => rows).map(({ node }) => node);
  const tests = [sql`list_contains(${textList(nodes)}, node)`];
  if (value) {
    const places = sql.join(value.columns.map((name) => names.indexOf(name) + 1));
    tests.push(sql`marks = [${places}]::INTEGER[] AND offending = ${textList(value.cells)}`);
  }
  if (search) tests.push(containsInAnyCase(sql`array_to_string(cells, chr(10))`, search));
  return sql`SELECT * FROM ${table} WHERE ${sql.join(tests, ' AND ')}`;
}

/** Those errors, each with `now` where an offending cell has a pending correction. */
const withPending = (errors: Sql, pending: Sql): Sql => sql`
  SELECT *, CASE WHEN places IS NOT NULL THEN nows[list_position(places, list_min(list_intersect(places, marks)))] END AS now
  FROM (${errors}) LEFT JOIN (SELECT n, list(place) AS places, list(now) AS nows FROM ${pending} GROUP BY n) USING (n)`;

/** A query for the numbers of the chosen rows. One that is corrected already counts only where it is named. */
export function chosenRows(
  failures: Failures,
  pending: Sql,
  scope: ErrorFilter,
  { only, except = [] }: RowSelection,
): Sql {
  const isChosen = only ? isListed(sql`n`, only) : sql`now IS NULL AND NOT ${isListed(sql`n`, except)}`;
  return sql`SELECT DISTINCT n FROM (${withPending(errorsIn(failures, scope), pending)}) WHERE ${isChosen}`;
}

type Lists<Row> = { [Key in keyof Row]: Row[Key] extends (infer Item)[] ? Iterable<Item> : Row[Key] };

/** Failing values, the commonest first. */
export async function valueGroups(
  failures: Failures,
  pending: Sql,
  scope: ErrorFilter,
  limit: number,
): Promise<ValueGroups> {
  const { job } = failures.evaluation;
  const errors = withPending(errorsIn(failures, scope), pending);
  const found = await job.db.rows<Lists<ValueGroup> & { total: number }>(sql`
    SELECT node AS rule, list_select(${textList(failures.names)}, marks) AS columns, offending AS cells,
      count(*)::DOUBLE AS rows, arg_min(message, k) AS message, count(now)::DOUBLE AS corrected,
      list_distinct([min(now), max(now)]) AS "correctedTo", count(*) OVER ()::DOUBLE AS total
    FROM (${errors}) GROUP BY node, marks, offending ORDER BY count(*) DESC, min(k) LIMIT ${limit}`);
  const groups = found.map(({ rule, columns, cells, rows, message, corrected, correctedTo }): ValueGroup => {
    return { rule, columns: [...columns], cells: [...cells], rows, message, corrected, correctedTo: [...correctedTo] };
  });
  for (const rule of new Set(groups.map((group) => group.rule))) {
    const single = groups.filter((group) => group.rule === rule && group.cells.length === 1);
    const nearest = await nearestValid(
      rule,
      single.flatMap(({ cells }) => cells),
      failures.evaluation,
    );
    for (const group of single) group.nearest = nearest.get(group.cells.join(''));
  }
  const totals = await job.row<Pick<ValueGroups, 'rows' | 'corrected'>>(sql`
    SELECT count(*)::DOUBLE AS rows, count(*) FILTER (is_done)::DOUBLE AS corrected
    FROM (SELECT bool_and(now IS NOT NULL) AS is_done FROM (${errors}) GROUP BY n)`);
  return { groups, distinct: found[0]?.total ?? 0, ...totals };
}

interface ErrorLine {
  n: number;
  node: string;
  type: string;
  message: string;
  cells: Iterable<string>;
  marks: Iterable<number>;
}

/** The first rows in a scope, each with all its errors. */
export async function failingRows(
  failures: Failures,
  pending: Sql,
  scope: ErrorFilter,
  limit: number,
): Promise<{ rows: FailingRow[]; total: number }> {
  const { job } = failures.evaluation;
  const numbers = sql`SELECT DISTINCT n FROM (${errorsIn(failures, scope)})`;
  const first = sql`n IN (${numbers} ORDER BY n LIMIT ${limit})`;
  const errors = await job.db.rows<ErrorLine>(
    sql`SELECT n::DOUBLE AS n, node, type, message, cells, marks FROM ${failures.table} WHERE ${first} ORDER BY k`,
  );
  const rows = new Map<number, FailingRow>();
  for (const { n, node, type, message, cells, marks } of errors) {
    const row = rows.get(n) ?? {
      n,
      number: numberInWords(failures.stage.rows.origins, n),
      at: node,
      cells: [],
      errors: [],
      pending: {},
    };
    if (row.cells.length === 0 || node === (scope.value?.rule ?? scope.rule ?? node))
      Object.assign(row, { at: node, cells: [...cells] });
    row.errors.push({ rule: node, message, isWarning: type === 'W', columns: [...marks].map((place) => place - 1) });
    rows.set(n, row);
  }
  const corrected = await job.db.rows<{ n: number; place: number; now: string }>(
    sql`SELECT n::DOUBLE AS n, place::INTEGER AS place, now FROM ${pending} WHERE ${isListed(sql`n`, [...rows.keys()])}`,
  );
  for (const { n, place, now } of corrected) Object.assign(rows.get(n)?.pending ?? {}, { [place - 1]: now });
  return { rows: [...rows.values()], total: await job.count(numbers) };
}
