import { type Sql, sql } from '../database/sql';
import { isNull } from '../expression/cells';
import { placeOf, plainNumber } from '../run/inspection/focus';
import type { Job } from '../run/jobs/job';
import { rowsOf } from './figures';
import { isIdName, pointsTo } from './names';
import type { Profiled } from './table';
import type { ColumnProfile, ColumnRef, Relationship, Tally } from './types';
import { placeOrder, valueOrder } from './values';

const TOP = 10;
const KEYS_PER_TABLE = 4;

/** A column of a profiled table. */
export interface ProfiledColumn {
  table: Profiled;
  column: ColumnProfile;
}

const refOf = ({ table: { profile }, column }: ProfiledColumn): ColumnRef => ({
  schema: profile.schema,
  table: profile.name,
  column: column.name,
});

function valuesOf({ table: { rows, profile }, column }: ProfiledColumn): Sql {
  const cell = rows.columns[profile.columns.indexOf(column)]?.cell ?? sql`NULL`;
  const isEmpty = isNull({ cell, nullMarkers: column.reading.nullMarkers });
  return sql`SELECT ${cell} AS v, count(*) AS n FROM (${rows.query}) WHERE NOT ${isEmpty} GROUP BY ALL`;
}

export async function measureRelationship(
  child: ProfiledColumn,
  parent: ProfiledColumn,
  job: Job,
): Promise<Relationship> {
  const both = await job.table(sql`
    SELECT v, coalesce(child.n, 0) AS n, parent.n IS NOT NULL AS is_key
    FROM (${valuesOf(child)}) AS child FULL JOIN (${valuesOf(parent)}) AS parent USING (v)`);
  const top = async (test: Sql, { column: { reading } }: ProfiledColumn): Promise<Tally[]> => {
    const v = sql`v`;
    const order = valueOrder(v, placeOrder(placeOf(v, reading), plainNumber(v, reading)));
    const found = await job.db.rows<Tally>(
      sql`SELECT v AS value, n::DOUBLE AS rows FROM ${both} WHERE ${test} ORDER BY -n, ${order} LIMIT ${TOP}`,
    );
    return found.map(({ value, rows }) => ({ value, rows }));
  };
  const { usedKeys, invalid } = await job.row<Pick<Relationship, 'usedKeys' | 'invalid'>>(sql`
    SELECT count(*) FILTER (is_key AND n > 0)::DOUBLE AS "usedKeys", coalesce(sum(n) FILTER (NOT is_key), 0)::DOUBLE AS invalid FROM ${both}`);
  return {
    child: refOf(child),
    parent: refOf(parent),
    keys: parent.column.distinct,
    usedKeys,
    filled: child.column.filled,
    invalid,
    used: await top(sql`is_key AND n > 0`, parent),
    unused: await top(sql`n = 0`, parent),
    invalidValues: await top(sql`NOT is_key`, child),
  };
}

const isNearlyUnique = ({ filled, distinct }: ColumnProfile): boolean => distinct > 1 && distinct >= 0.9 * filled;

function keysOf(table: Profiled): ProfiledColumn[] {
  return table.profile.columns
    .filter(
      (column) => isNearlyUnique(column) && column.empty <= column.filled / 10 && !column.sqlType.startsWith('DECIMAL'),
    )
    .sort((a, b) => Number(isIdName(b.name)) - Number(isIdName(a.name)))
    .slice(0, KEYS_PER_TABLE)
    .map((column) => ({ table, column }));
}

const isNamedAfter = (child: ProfiledColumn, parent: ProfiledColumn): boolean =>
  pointsTo(child.column.name, parent.table.profile.name, parent.column.name);

/** Small numbers and days are found in any key by chance, so only a name can tie them to it. */
function mayReference(child: ProfiledColumn, parent: ProfiledColumn): boolean {
  if (child.table === parent.table || child.column.filled === 0) return false;
  const isOwnKey = isNearlyUnique(child.column) && pointsTo(child.column.name, child.table.profile.name, '');
  if (isOwnKey) return false;
  return isNamedAfter(child, parent) || (child.column.type.kind === 'text' && child.column.distinct > 1);
}

/** The children most of whose commonest values are among the parent's. One query serves them all. */
async function likelyChildren(parent: ProfiledColumn, children: ProfiledColumn[], job: Job): Promise<ProfiledColumn[]> {
  const probes = children.flatMap(({ column }) => column.commonest.map(({ value }) => value));
  if (probes.length === 0) return [];
  const found = await job.db.rows<{ v: string }>(
    sql`SELECT v FROM (${valuesOf(parent)}) WHERE v IN (SELECT unnest([${sql.join(probes)}]))`,
  );
  const known = new Set(found.map(({ v }) => v));
  return children.filter(
    ({ column: { commonest } }) => 2 * rowsOf(commonest.filter(({ value }) => known.has(value))) >= rowsOf(commonest),
  );
}

export interface KeyLink {
  child: ProfiledColumn;
  parent: ProfiledColumn;
  relationship: Relationship;
}

/** For each column, the key of another table that holds nearly all its values, if there is one. */
export async function findRelationships(tables: readonly Profiled[], job: Job): Promise<KeyLink[]> {
  const ends = tables.flatMap((table) => table.profile.columns.map((column) => ({ table, column })));
  const links: KeyLink[] = [];
  for (const parent of tables.flatMap(keysOf)) {
    for (const child of await likelyChildren(
      parent,
      ends.filter((end) => mayReference(end, parent)),
      job,
    )) {
      const relationship = await measureRelationship(child, parent, job);
      const tolerance = isNamedAfter(child, parent) && !isNearlyUnique(child.column) ? 0.25 : 0.1;
      if (relationship.invalid <= tolerance * relationship.filled) links.push({ child, parent, relationship });
    }
  }
  const weakness = ({ child, parent, relationship }: KeyLink): number =>
    relationship.invalid / relationship.filled + (isNamedAfter(child, parent) ? 0 : 1);
  const chosen: KeyLink[] = [];
  for (const link of links.sort((a, b) => weakness(a) - weakness(b))) {
    const [from, to] = [link.child.column, link.parent.column];
    const isSettled = ({ child, parent }: KeyLink): boolean =>
      child.column === from || (child.column === to && parent.column === from);
    if (!chosen.some(isSettled)) chosen.push(link);
  }
  return chosen;
}
