import { sameName } from '../../expression/column';
import type { Property, QualityRule, ContractRelationship, Table } from '../contract';

/** Something that a contract says of a table, or with `column` of one of its properties. */
export interface Statement {
  column?: string;
  keys?: Partial<Property>;
  quality?: QualityRule;
  relationship?: ContractRelationship;
}

/** A table of a contract, while its statements are gathered. */
export class TableDraft {
  readonly table: Table & { properties: Property[] };
  /** The dates that a rule holds to ISO 8601, which a contract says by giving no format. */
  readonly #iso = new Set<Property>();

  constructor(
    head: Table,
    private readonly number: number,
  ) {
    this.table = { ...head, properties: [] };
  }

  /** It is added where it is new. */
  property(column: string): Property {
    const known = this.table.properties.find(({ name }) => sameName(name, column));
    if (known) return known;
    const added = { name: column };
    this.table.properties.push(added);
    return added;
  }

  /** Gives the statement back with its column spelled as the table has it. */
  add(statement: Statement): Statement {
    const { column, keys: { logicalTypeOptions: options, ...keys } = {}, quality, relationship } = statement;
    const element: Property = column === undefined ? this.table : this.property(column);
    Object.assign(element, keys);
    if (options) element.logicalTypeOptions = { ...element.logicalTypeOptions, ...options };
    if (quality) (element.quality ??= []).push(quality);
    if (relationship) (element.relationships ??= []).push(relationship);
    return column === undefined ? statement : { ...statement, column: element.name };
  }

  /** A property has one type, and room for one rule of each sort in its options. */
  typed(column: string, logicalType: string, options?: Record<string, unknown>): Statement[] | undefined {
    const property = this.property(column);
    const { logicalType: type, logicalTypeOptions: stated } = property;
    const taken = this.#iso.has(property) ? { ...stated, format: 'ISO' } : stated;
    const sortsOf = (set: object = {}): string[] => Object.keys(set).map((key) => key.replace(/m..imum/, 'bounds'));
    const isFree = taken && options && !sortsOf(options).some((sort) => sortsOf(taken).includes(sort));
    const fits = !type || (type === logicalType && isFree);
    return fits ? [{ column, keys: { logicalType, logicalTypeOptions: options } }] : undefined;
  }

  isoTyped(column: string, logicalType: string): Statement[] | undefined {
    const statements = this.typed(column, logicalType);
    if (statements) this.#iso.add(this.property(column));
    return statements;
  }

  /** The dates that the table holds to ISO 8601, though no rule does. */
  narrowedDates(): Property[] {
    return this.table.properties.filter(
      (one) => one.logicalType === 'date' && !one.logicalTypeOptions?.format && !this.#iso.has(one),
    );
  }

  /** By name where the standard's short form allows these names, and else by ids, which are given here. */
  reference(column: string): string {
    const { table } = this;
    const property = this.property(column);
    if ([table, property].every(({ name }) => /^[A-Za-z_]\w*$/.test(name))) return `${table.name}.${property.name}`;
    table.id = `table_${this.number}`;
    property.id = `column_${table.properties.indexOf(property) + 1}`;
    return `schema/${table.id}/properties/${property.id}`;
  }
}
