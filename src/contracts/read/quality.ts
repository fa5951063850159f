import { unfit } from '../../errors/omission';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { parseExpression } from '../../expression/parse';
import { printExpression } from '../../expression/print';
import { columnOf, type Expr, isOneOf, matchesPattern } from '../../expression/tree';
import { sluicePattern } from '../../patterns/ecmascript';
import { headerOf, isNumber, type Property, type QualityRule, type Table } from '../contract';
import { condition, type UnwiredRule } from './finding';
import { unknownKeys } from './keys';
import { queryRule } from './query';
import { numberOf, type Threshold, thresholdOf } from './threshold';
import { asMetric } from './version-3-0';

/** What a metric counts, and the rule that rejects just those rows. */
interface Metric {
  counts: Expr;
  rule: UnwiredRule;
}

const ARGUMENTS = new Map([
  ['nullValues', []],
  ['missingValues', ['missingValues']],
  ['invalidValues', ['validValues', 'pattern']],
  ['duplicateValues', ['properties']],
  ['rowCount', []],
]);

/** At least one, in SQL that an export can state again. */
const ALL_ROWS = 'COALESCE(NULLIF(COUNT(*), 0), 1)';

const not = (arg: Expr): Expr => (arg.kind === 'not' ? arg.arg : { kind: 'not', arg });
const isEmpty = (column: string): Expr => ({ kind: 'is', arg: columnOf(column), test: 'NULL' });
const notNull = (column: string): Metric => ({
  counts: isEmpty(column),
  rule: { kind: 'not-null', columns: [column] },
});
const rejecting = (counts: Expr): Metric => ({ counts, rule: condition(not(counts)) });

/** Its filled values: as numbers where all are and the column is no text, else as they are spelled. */
function listOf(value: unknown, key: string, of: Property): { isIn?: Expr; texts?: string[]; hasBlank: boolean } {
  const isPlain = (item: unknown): boolean => item === null || typeof item !== 'object' || isNumber(item);
  if (!Array.isArray(value) || !value.every(isPlain)) return unfit(`Its ${key} is no list of values.`);
  const filled = value.filter((item) => item !== null && String(item).trim() !== '');
  const [column, hasBlank] = [headerOf(of), filled.length < value.length];
  if (filled.length === 0) return { hasBlank };
  if (of.logicalType !== 'string' && filled.every(isNumber)) {
    const list = filled.map((item): Expr => ({ kind: 'number', value: numberOf(item, key) }));
    return { isIn: { kind: 'in', arg: columnOf(column), list }, hasBlank };
  }
  if (filled.some((item) => typeof item === 'boolean'))
    unfit(`Its ${key} has true or false without quotes, which a file may spell in many ways.`);
  const texts = filled.map(String);
  return { isIn: isOneOf(column, texts, false), texts, hasBlank };
}

function missingValues(values: unknown, of: Property): Metric {
  const column = headerOf(of);
  const { isIn, hasBlank } = listOf(values ?? [null], 'missingValues', of);
  if (!isIn) return hasBlank ? notNull(column) : unfit('Its missingValues is empty.');
  return rejecting(hasBlank ? { kind: 'logic', op: 'OR', args: [isEmpty(column), isIn] } : isIn);
}

function invalidValues({ validValues, pattern: given }: Record<string, unknown>, of: Property): Metric {
  const column = headerOf(of);
  if (given !== undefined && validValues !== undefined)
    unfit('It has a list and a pattern, and the standard does not say whether a value must meet both.');
  if (typeof given === 'string') {
    const pattern = sluicePattern(given);
    return { counts: not(matchesPattern(column, pattern)), rule: { kind: 'pattern', column, pattern } };
  }
  const { isIn = isEmpty(column), texts } = listOf(validValues, 'validValues', of);
  return texts ? { counts: not(isIn), rule: { kind: 'one-of', column, values: texts } } : rejecting(not(isIn));
}

function duplicateValues(names: unknown, { isZero }: Threshold, table: Table, of?: Property): UnwiredRule {
  if (!isZero) unfit('It allows some duplicates, and the standard does not say how they are counted.');
  if (of && names === undefined) return { kind: 'unique-key', columns: [headerOf(of)] };
  if (!Array.isArray(names) || names.length === 0) return unfit('It names no properties.');
  const header = (name: string): string =>
    headerOf(table.properties?.find((one) => sameName(one.name, name)) ?? { name });
  return { kind: 'unique-key', columns: names.map(String).map(header) };
}

function metricRule(
  { metric = '', arguments: args = {}, unit = 'rows' }: QualityRule,
  threshold: Threshold,
  table: Table,
  of?: Property,
): UnwiredRule {
  const known =
    ARGUMENTS.get(metric) ?? unfit(`The standard has no metric ${metric}. It has ${listed([...ARGUMENTS.keys()])}.`);
  const stray = Object.keys(args).find((key) => !known.includes(key));
  if (stray) unfit(`Its metric has no argument ${stray}.`);
  if (unit !== 'rows' && (unit !== 'percent' || metric === 'rowCount'))
    unfit(`Its metric cannot be counted in ${unit}.`);
  if (metric === 'rowCount') return { kind: 'table-check', where: threshold.on('COUNT(*)') };
  if (metric === 'duplicateValues') return duplicateValues(args.properties, threshold, table, of);
  if (!of) return unfit(`Its metric, ${metric}, needs a column.`);
  const { counts, rule } = metric === 'invalidValues' ? invalidValues(args, of) : missingValues(args.missingValues, of);
  if (threshold.isZero) return rule;
  const count = `COUNT(CASE WHEN ${printExpression(counts)} THEN 1 END)`;
  // No division, so that a share right at the bound is exact. A share of no rows is 0.
  const where = threshold.isPercent ? threshold.on(`100 * ${count}`, ALL_ROWS) : threshold.on(count);
  return { kind: 'table-check', where };
}

function severityOf({ severity = 'error' }: QualityRule): Partial<UnwiredRule> {
  if (/^(error|critical|fatal)$/i.test(severity)) return {};
  if (/^(warning|warn|info)$/i.test(severity)) return { severity: 'warn' };
  return { caveat: `Its severity, ${severity}, does not say whether to reject or to warn.` };
}

/** A rule that does not state its type has that of its keys. */
export function typeOf({ type, metric, rule, query }: QualityRule): string {
  if (type !== undefined && type !== 'library') return type;
  if (metric || rule) return 'library';
  return query ? 'sql' : 'text';
}

export async function qualityRule(given: QualityRule, table: Table, of?: Property): Promise<UnwiredRule> {
  const type = typeOf(given);
  if (type === 'text') unfit('It is stated in words only.');
  if (type === 'custom') unfit(`It is written for ${given.engine ?? 'another tool'}.`);
  if (type !== 'library' && type !== 'sql') unfit(`The standard has no type ${type}.`);
  const quality = asMetric(given);
  const [stray] = unknownKeys(quality, 'quality');
  if (stray) unfit(`It has the key ${stray}, which is not in the standard.`);
  const threshold = thresholdOf(quality);
  const rule =
    type === 'sql'
      ? await queryRule(quality.query ?? '', threshold, table, of && headerOf(of))
      : metricRule(quality, threshold, table, of);
  // A long list can make a condition that is past Sluice's limits.
  if (typeof rule.where === 'string') await parseExpression(rule.where);
  return { name: quality.name?.trim() || quality.id, ...rule, ...severityOf(quality) };
}
