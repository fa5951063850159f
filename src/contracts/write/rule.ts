import { unfit } from '../../errors/omission';
import { plainNumber } from '../../expression/literals';
import { parseExpression } from '../../expression/parse';
import { columnOf, columnsIn, type Expr } from '../../expression/tree';
import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import { flowNameOf } from '../../nodes/target';
import { contractPattern } from '../../patterns/ecmascript';
import { agreementQuery } from '../agreement';
import type { QualityRule } from '../contract';
import { contractFormat } from '../date-letters';
import { isoRuleIn } from '../iso-dates';
import { dialectFault, isAggregate, partsOf, quotedSql, readingFault } from '../portable-sql';
import { COMPARISONS } from '../read/threshold';
import type { Statement, TableDraft } from './draft';
import { assertAsDelivered, assertSeesAllRows } from './standing';
import { withoutDayCasts } from './whole-days';

/** The keys that are read here. The flow file's schema vouches for their types. */
type Rule = FlowNode & {
  column?: string;
  columns?: string[];
  by?: string[];
  empty?: 'pass' | 'reject';
  onlyWhen?: string;
  where?: string;
  pattern?: string;
  format?: string;
  values?: (string | number | boolean)[];
  references?: { columns?: string[] };
};

export interface RuleContext {
  graph: Graph;
  draft: TableDraft;
  /** The table that holds the rows of a node. */
  draftOf: (node: FlowNode) => TableDraft | undefined;
}

interface Writing extends RuleContext {
  rule: Rule;
  onlyWhen?: Expr;
  /** Flags, options and relationships have no severity and no condition, so only such a rule can be one. */
  isPlain: boolean;
}

const quality = ({ name, severity }: Rule, keys: QualityRule): QualityRule => ({
  name,
  ...keys,
  severity: severity === 'warn' ? 'warning' : 'error',
});

const noneOf = (rule: Rule, metric: string, args?: QualityRule['arguments']): QualityRule =>
  quality(rule, { metric, ...(args && { arguments: args }), mustBe: 0 });

function sqlOf(given: Expr, { draft }: Writing): Promise<string> {
  const expr = withoutDayCasts(given);
  const fault = dialectFault(expr) ?? readingFault(expr);
  return fault ? unfit(fault) : quotedSql(expr, (column) => draft.property(column).name);
}

async function query(figure: string, filter: Expr | undefined, writing: Writing): Promise<Statement> {
  const text = `SELECT ${figure} FROM {object}${filter ? ` WHERE ${await sqlOf(filter, writing)}` : ''}`;
  return { quality: quality(writing.rule, { type: 'sql', query: text, mustBe: 0 }) };
}

async function countOf(fails: Expr, writing: Writing): Promise<Statement> {
  if (!writing.onlyWhen) return query('COUNT(*)', fails, writing);
  return query(`COUNT(CASE WHEN ${await sqlOf(fails, writing)} THEN 1 END)`, writing.onlyWhen, writing);
}

async function notNull(writing: Writing): Promise<Statement[]> {
  const { rule, onlyWhen, isPlain } = writing;
  const statement = async (column: string): Promise<Statement> => {
    if (onlyWhen) return countOf({ kind: 'is', arg: columnOf(column), test: 'NULL' }, writing);
    return isPlain ? { column, keys: { required: true } } : { column, quality: noneOf(rule, 'nullValues') };
  };
  return Promise.all((rule.columns ?? []).map(statement));
}

async function uniqueKey(writing: Writing): Promise<Statement[]> {
  const { rule, graph, draft, onlyWhen, isPlain } = writing;
  assertSeesAllRows(graph, rule);
  if (onlyWhen) unfit("A contract's keys hold for all rows.");
  if (rule.ignoreCase) unfit("A contract's keys cannot ignore letter case.");
  const columns = [...new Set(rule.columns?.map((column) => draft.property(column).name))];
  if (isPlain && rule.primary && !draft.table.properties.some(({ primaryKey }) => primaryKey))
    return columns.map((column, i) => ({ column, keys: { primaryKey: true, primaryKeyPosition: i + 1 } }));
  const filled = rule.primary ? await notNull(writing) : [];
  const [column] = columns;
  if (columns.length > 1) return [...filled, { quality: noneOf(rule, 'duplicateValues', { properties: columns }) }];
  return [
    ...filled,
    isPlain ? { column, keys: { unique: true } } : { column, quality: noneOf(rule, 'duplicateValues') },
  ];
}

function consistent({ rule, graph, draft, onlyWhen }: Writing): Statement[] {
  assertSeesAllRows(graph, rule);
  if (onlyWhen) unfit("A contract's groups are made of all rows.");
  const names = [rule.column ?? '', ...(rule.by ?? [])];
  assertAsDelivered(graph, rule, names);
  const [column = '', ...by] = new Set(names.map((name) => draft.property(name).name));
  const text = agreementQuery({ column, by, empty: rule.empty });
  return [{ quality: quality(rule, { type: 'sql', query: text, mustBe: 0 }) }];
}

function foreignKey({ rule, graph, draft, draftOf, isPlain }: Writing): Statement[] {
  if (!isPlain) unfit("A contract's relationships can neither warn nor spare rows.");
  if (rule.ignoreCase) unfit("A contract's relationships cannot ignore letter case.");
  const parent = graph.reference(rule) as FlowNode;
  const parentDraft = draftOf(parent) ?? unfit(`It looks in ${parent.name}, whose rows come from no one file.`);
  if (hasRole(parent, 'target') && (parent.mode ?? 'replace') !== 'replace')
    unfit(`It looks in ${parent.name}, which also holds the rows of earlier runs.`);
  const theirs = (rule.references?.columns ?? []).map((name) =>
    hasRole(parent, 'target') ? flowNameOf(parent, name) : name,
  );
  assertAsDelivered(graph, parent, theirs);
  const [ours, to] = [rule.columns ?? [], theirs.map((column) => parentDraft.reference(column))];
  if (to.length === 1) return [{ column: ours[0], relationship: { to: to.join() } }];
  return [{ relationship: { from: ours.map((column) => draft.reference(column)), to } }];
}

async function tableCheck(writing: Writing, expr: Expr): Promise<Statement[]> {
  const { rule, graph, onlyWhen } = writing;
  assertSeesAllRows(graph, rule);
  if (!partsOf(expr).some(isAggregate)) unfit('It asks nothing of the rows.');
  if (expr.kind === 'compare' && !onlyWhen) {
    const [{ left, op }, count] = [expr, plainBound(expr.right)];
    const [key = ''] = Object.entries(COMPARISONS).find(([, sign]) => sign === op) ?? [];
    if (left.kind === 'call' && left.name === 'COUNT' && left.args.length === 0 && typeof count === 'number')
      return [{ quality: quality(rule, { metric: 'rowCount', [key]: count }) }];
  }
  return [await query(`CASE WHEN ${await sqlOf(expr, writing)} THEN 0 ELSE 1 END`, onlyWhen, writing)];
}

/** A day, or a number that every reader of YAML gets back exactly. */
function plainBound(expr: Expr): number | string | undefined {
  if (expr.kind === 'date') return expr.value.includes(' ') ? undefined : expr.value;
  if (expr.kind !== 'number') return undefined;
  return String(Number(expr.value)) === plainNumber(expr.value) ? Number(expr.value) : undefined;
}

function asBounds({ rule, draft }: Writing, expr: Expr): Statement[] | undefined {
  // A contract's bounds are whole days.
  if ([rule.min, rule.max].some((bound) => String(bound).includes(':'))) return undefined;
  const given: Record<string, Expr> = {};
  if (expr.kind === 'between') Object.assign(given, { minimum: expr.low, maximum: expr.high });
  if (expr.kind === 'compare') given[expr.op === '>=' ? 'minimum' : 'maximum'] = expr.right;
  const bounds = Object.entries(given).map(([key, bound]) => [key, plainBound(bound)] as const);
  if (bounds.some(([, bound]) => bound === undefined)) return undefined;
  return draft.typed(
    rule.column ?? '',
    typeof bounds[0]?.[1] === 'number' ? 'number' : 'date',
    Object.fromEntries(bounds),
  );
}

/** The standard's own words for a rule on one row, where it has some. */
function withoutSql(writing: Writing, expr: Expr, rejects: boolean): Statement[] | undefined {
  const { rule, draft, onlyWhen, isPlain } = writing;
  const { kind, column = '' } = rule;
  const invalid = (args: QualityRule['arguments']): Statement[] => [
    { column, quality: noneOf(rule, 'invalidValues', args) },
  ];
  if (kind === 'pattern') {
    if (onlyWhen) unfit("A contract's patterns hold for all rows.");
    const pattern = contractPattern(rule.pattern ?? '');
    return (isPlain && draft.typed(column, 'string', { pattern })) || invalid({ pattern });
  }
  if (kind === 'date-format') {
    if (!isPlain) unfit("A contract's date formats can neither warn nor spare rows.");
    const { logicalType, format } = contractFormat(rule.format ?? '');
    return draft.typed(column, logicalType, { format }) ?? unfit(`Another rule has settled the type of ${column}.`);
  }
  if (kind === 'one-of' && !onlyWhen && !rule.ignoreCase)
    return invalid({ validValues: [...(rule.values ?? []).map(String), null] });
  if (!isPlain || rejects || rule.unknown === 'reject') return undefined;
  if (kind === 'range') return asBounds(writing, expr);
  const iso = isoRuleIn(expr);
  if (iso) return draft.isoTyped(iso.column, iso.type);
  const [only, more] = expr.kind === 'call' ? expr.args : [];
  const type = expr.kind === 'call' ? { IS_NUMBER: 'number', IS_DATE: 'date' }[expr.name] : undefined;
  return type && only?.kind === 'column' && !more ? draft.typed(only.name, type) : undefined;
}

function failing(rule: Rule, arg: Expr, rejects: boolean): Expr {
  if (rule.unknown === 'reject') return { kind: 'not', arg: { kind: 'is', arg, test: rejects ? 'FALSE' : 'TRUE' } };
  return rejects ? arg : { kind: 'not', arg };
}

/** What a contract must say to hold this rule. Calls `unfit` where nothing would mean the same. */
export async function statementsOf(rule: Rule, setting: RuleContext): Promise<Statement[]> {
  const kind = kindOf(rule);
  const onlyWhen = rule.onlyWhen?.trim() ? await parseExpression(rule.onlyWhen) : undefined;
  const writing = { ...setting, rule, onlyWhen, isPlain: !onlyWhen && rule.severity !== 'warn' };
  const { expr, rejects = false } =
    kind.role === 'constraint'
      ? ((await kind.condition?.(rule)) ?? {})
      : { expr: await parseExpression(rule.where ?? '') };
  const columns = [...(rule.columns ?? []), ...[expr, onlyWhen].flatMap((part) => (part ? columnsIn(part) : []))];
  assertAsDelivered(setting.graph, rule, columns);
  for (const column of columns) setting.draft.property(column);

  if (rule.kind === 'not-null') return notNull(writing);
  if (rule.kind === 'unique-key') return uniqueKey(writing);
  if (rule.kind === 'foreign-key') return foreignKey(writing);
  if (rule.kind === 'consistent') return consistent(writing);
  if (rule.kind === 'verify') unfit('It asks a built-in service of Sluice, which other tools do not have.');
  if (!expr) return unfit('A contract has no rule of this kind.');
  if (rule.kind === 'table-check') return tableCheck(writing, expr);
  return withoutSql(writing, expr, rejects) ?? [await countOf(failing(rule, expr, rejects), writing)];
}
