/** The id of a row is its partition's number, and then this many bits for its place in the partition. */
const PLACE_BITS = 33;

/**
 * Statements that store a query's rows in `table`, and make `view` of them with `k`, their place from 0. Each partition
 * numbers its own rows, so no machine has to see them all.
 */
export function numbering(view: string, table: string, query: string): string[] {
  const partition = `shiftright(id, ${PLACE_BITS})`;
  const sizes = `SELECT ${partition} AS part, count(*) AS size, min(id) AS start FROM ${table} GROUP BY 1`;
  const shifts = `SELECT part, sum(size) OVER (ORDER BY part) - size - start AS shift FROM (${sizes})`;
  return [
    `CREATE TABLE ${table} AS SELECT monotonically_increasing_id() AS id, * FROM (${query})`,
    `CREATE OR REPLACE TEMPORARY VIEW ${view} AS SELECT id + shift AS k, * EXCEPT (id, part, shift) FROM ${table} JOIN (${shifts}) ON part = ${partition}`,
  ];
}
