import { nameFor } from '../../flow/naming';
import { aboutIn, customOf, DESCRIBES } from '../about';
import { headerOf, property as propertyShape, type Property, type QualityRule, type Table } from '../contract';
import { attempt, type ContractFinding } from './finding';
import { strayKey, unknownKeys } from './keys';
import { columnType, typeFindings } from './logical-type';
import { qualityRule, typeOf } from './quality';
import { foreignKey } from './relationship';

function labelOf(quality: QualityRule, place: string, index: number): string {
  const { name, id, description, metric, rule } = quality;
  const sort = metric ?? rule ?? typeOf(quality);
  return name?.trim() || id || `${place} ${sort} rule ${index + 1}${description ? ` (${description.trim()})` : ''}`;
}

const describedBy = (quality: QualityRule): string | undefined =>
  typeOf(quality) === 'text' ? customOf(quality, DESCRIBES) : undefined;

/** An element's findings, each with what an entry in words says of it. */
function withAbouts(findings: ContractFinding[], { quality = [] }: Table | Property, place: string): ContractFinding[] {
  return findings.map((finding) => {
    const entry = quality.find((one) => describedBy(one) && finding.label === `${place} ${describedBy(one)}`);
    return entry ? { ...finding, about: aboutIn(entry) } : finding;
  });
}

/** What tables and properties both have. */
async function sharedFindings(
  place: string,
  tables: readonly Table[],
  table: Table,
  of?: Property,
): Promise<ContractFinding[]> {
  const element = of ?? table;
  const findings = unknownKeys(element, of ? 'property' : 'table').map((key) => strayKey(place, key));
  for (const [index, quality] of (element.quality ?? []).entries()) {
    if (describedBy(quality)) continue;
    const finding = await attempt(labelOf(quality, place, index), () => qualityRule(quality, table, of));
    if (of && finding.rule?.kind === 'condition') finding.rule.name ??= nameFor('CHECK', headerOf(of));
    findings.push({ ...finding, about: aboutIn(quality) });
  }
  for (const relationship of element.relationships ?? []) {
    const label = `${place} to ${[relationship.to].flat().join(', ')}`;
    findings.push(await attempt(label, () => foreignKey(relationship, tables, table, of)));
  }
  return findings;
}

/** The rules on the parts of an object or an array, none of which is carried over. */
async function nestedFindings(
  { properties, items }: Property,
  place: string,
  table: Table,
): Promise<ContractFinding[]> {
  const reason = 'It is on a part of a value, and Sluice checks whole cells.';
  const findings: ContractFinding[] = [];
  for (const part of [properties ?? [], items ?? []].flat()) {
    const { data } = propertyShape.safeParse({ name: 'items', ...(typeof part === 'object' && part) });
    const inner = data ? await propertyFindings(data, place, [], table) : [{ label: place }];
    findings.push(...inner.map(({ label }) => ({ label, reason })));
  }
  return findings;
}

async function propertyFindings(
  of: Property,
  owner: string,
  tables: readonly Table[],
  table: Table,
): Promise<ContractFinding[]> {
  const [place, columns] = [`${owner}.${of.name}`, [headerOf(of)]];
  const findings = [
    ...(of.required ? [{ label: `${place} required`, rule: { kind: 'not-null', columns } }] : []),
    ...(of.unique ? [{ label: `${place} unique`, rule: { kind: 'unique-key', columns } }] : []),
    ...(await typeFindings(of, place)),
    ...(await sharedFindings(place, tables, table, of)),
    ...(await nestedFindings(of, place, table)),
  ];
  return withAbouts(findings, of, place);
}

function primaryKey({ name, properties = [] }: Table): ContractFinding[] {
  const placeOf = ({ primaryKeyPosition: place = -1 }: Property): number =>
    place < 1 ? Number.MAX_SAFE_INTEGER : place;
  const key = properties.filter((property) => property.primaryKey).toSorted((a, b) => placeOf(a) - placeOf(b));
  const rule = { name: nameFor('PK', name), kind: 'unique-key', columns: key.map(headerOf), primary: true };
  return key.length > 0 ? [{ label: `${name} primaryKey`, rule }] : [];
}

/** In a column of numbers, 7 and 7.0 are one key. */
function withNumberKeys(findings: ContractFinding[], { properties = [] }: Table): ContractFinding[] {
  const ofNumbers = new Set(properties.filter((property) => columnType(property) === 'number').map(headerOf));
  return findings.map(({ rule, ...finding }) => {
    if (rule?.kind !== 'unique-key' && rule?.kind !== 'foreign-key') return { ...finding, rule };
    const numbers = (rule.columns as string[]).filter((column) => ofNumbers.has(column));
    return { ...finding, rule: numbers.length > 0 ? { ...rule, numbers } : rule };
  });
}

/** Every rule that a contract states of one table. `tables` are those that a relationship may lead to. */
export async function tableFindings(table: Table, tables: readonly Table[]): Promise<ContractFinding[]> {
  const findings = [primaryKey(table)];
  for (const property of table.properties ?? [])
    findings.push(await propertyFindings(property, table.name, tables, table));
  findings.push(await sharedFindings(table.name, tables, table));
  return withNumberKeys(withAbouts(findings.flat(), table, table.name), table);
}
