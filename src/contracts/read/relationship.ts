import { unfit } from '../../errors/omission';
import { sameName } from '../../expression/column';
import { headerOf, type Property, type ContractRelationship, type Table } from '../contract';
import type { UnwiredRule } from './finding';

/** A reference is `table.column` by name, or `schema/ID/properties/ID`. */
function resolve(reference: string, tables: readonly Table[]): { table: Table; column: string } {
  const byId = /^\/?schema\/([^/]+)\/properties\/([^/]+)$/.exec(reference);
  const [, tableKey, columnKey] = byId ?? /^([^./#]+)\.([^./#]+)$/.exec(reference) ?? [];
  const named = <T extends Table | Property>(items: readonly T[] = [], key = ''): T | undefined =>
    (byId ? items.find(({ id }) => id === key) : undefined) ??
    items.find(({ name }) => name === key) ??
    items.find(({ name }) => sameName(name, key));
  const table = named(tables, tableKey);
  const property = named(table?.properties, columnKey);
  return table && property
    ? { table, column: headerOf(property) }
    : unfit(`${reference} is no column of this contract.`);
}

export function foreignKey(
  { type, from, to }: ContractRelationship,
  tables: readonly Table[],
  table: Table,
  of?: Property,
): UnwiredRule {
  if (type !== undefined && type !== 'foreignKey') unfit(`The standard has no relationship of the type ${type}.`);
  const ends = (references: string | string[] = []): ReturnType<typeof resolve>[] =>
    [references].flat().map((reference) => resolve(reference, tables));
  const [ours, theirs] = [of && from === undefined ? [{ table, column: headerOf(of) }] : ends(from), ends(to)];
  const parent = theirs[0]?.table;
  if (!parent || ours.length !== theirs.length) return unfit('Its two ends have different numbers of columns.');
  if (ours.some((end) => end.table.name !== table.name) || theirs.some((end) => end.table !== parent))
    unfit('It does not lead from this table to one table.');
  const references = { node: parent.name, columns: theirs.map(({ column }) => column) };
  return { kind: 'foreign-key', columns: ours.map(({ column }) => column), references };
}
