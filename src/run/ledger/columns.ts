import { type Sql, sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import { asCells, cellAt } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import { type TargetNode, targetNameOf } from '../../nodes/target';
import type { LedgerTable } from './format';

/** Lines up the columns of rows from earlier deliveries with today's. */
export class LedgerColumns {
  /** The source's columns, and then those that only earlier rows have. */
  readonly names: string[];
  /** Those of the source that no earlier row has, under any name. */
  readonly added: string[];
  readonly #places = new Map<string, number>();

  constructor(delivered: string[], earlier: readonly string[], source: SourceNode, target: TargetNode) {
    const former = new Map(Object.entries(source.formerNames ?? {}).map(([name, old]) => [nameKey(name), old]));
    for (const [place, name] of delivered.entries())
      for (const old of [targetNameOf(target, name) ?? name, ...(former.get(nameKey(name)) ?? [])])
        this.#places.set(nameKey(old), place);
    for (const [place, name] of delivered.entries()) this.#places.set(nameKey(name), place);
    this.names = [...delivered];
    for (const name of earlier)
      if (!this.#places.has(nameKey(name))) this.#places.set(nameKey(name), this.names.push(name) - 1);
    const known = new Set(earlier.map((name) => this.placeOf(name)));
    this.added = delivered.filter((_, place) => !known.has(place));
  }

  placeOf(name: string): number | undefined {
    return this.#places.get(nameKey(name));
  }

  /** A query for `fields` of an earlier table, with its cells in today's places. */
  aligned({ query, names }: LedgerTable, fields: Sql): Sql {
    const found = this.names.map((): Sql[] => []);
    for (const [i, name] of names.entries()) found[this.placeOf(name) ?? -1]?.push(cellAt(i));
    const cells = found.map((own) => sql`coalesce(${sql.join([...own, sql`NULL::VARCHAR`])})`);
    return sql`SELECT ${fields}, ${asCells(cells)} FROM (${query})`;
  }
}
