import { type Sql, sql } from '../../database/sql';
import { type Column, sameName } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import { uniqueKeysOn, updateKeyOf } from '../../flow/keys';
import { comparedCells, presentColumns, rowText } from '../../nodes/keys';
import { targetNameOf } from '../../nodes/target';
import { odiCells, odiPlaces } from '../error-table/error-table';
import type { Target } from '../evaluation/evaluator';
import type { Job } from '../jobs/job';
import type { TableRow } from '../results';
import type { Listing } from './browse';

/** Another record with the key of a duplicate. */
export interface Twin {
  /** It is in the target, which keeps no row numbers. Otherwise it was rejected too. */
  isLoaded: boolean;
  /** At the places of the error table. A cell that the target does not have is missing. */
  cells: (string | null | undefined)[];
}

export interface Twins {
  /** The first few, those in the target first. */
  listed: Twin[];
  count: number;
}

export const NO_TWINS: Twins = { listed: [], count: 0 };

const MOST_LISTED = 3;

/** The twins of `line`, a unique key's error. They are found by the key, since a rule's own message names no row. */
export async function twinsOf(
  line: TableRow,
  { errors, loaded }: { errors: Listing; loaded?: Listing },
  graph: Graph,
  target: Target,
  job: Job,
): Promise<Twins> {
  const places = odiPlaces(errors.columns.map(({ name }) => name));
  const rule = line.cells[places.node] ?? '';
  const key = uniqueKeysOn(graph, target).find(({ node }) => node.name === rule)?.key ?? updateKeyOf(graph, target);
  const columns = presentColumns(key, errors.columns);
  if (!columns) return NO_TWINS;
  const keyOf = async (cellOf: (column: Column, part: number) => Sql): Promise<Sql> =>
    rowText(
      await comparedCells(
        key,
        columns.map((column, part) => ({ ...column, cell: cellOf(column, part) })),
      ),
    );
  const ownKey = await keyOf((column) => sql`${line.cells[errors.columns.indexOf(column)] ?? null}::VARCHAR`);
  const errorKey = await keyOf(({ cell }) => cell);
  const { row, file, type, node } = odiCells(errors.table);
  // What is stored serves all of the rule's duplicates, so that only the first has to search the whole tables.
  const repeated = sql`SELECT ${errorKey} FROM (${errors.table.query}) WHERE ${node} = ${rule}`;
  const rejected = await job.table(sql`
    SELECT min(k) AS k, ${row} AS n, ${file} AS file, ${errorKey} AS twin_key FROM (${errors.table.query})
    WHERE ${type} = 'F' AND ${row} IS NOT NULL AND ${errorKey} IN (${repeated}) GROUP BY ALL`);
  // A static error's number is one of the target's own.
  const ownRow = line.cells[places.type] === 'S' ? null : (line.cells[places.row] ?? null);
  const copies = sql`SELECT k FROM ${rejected} WHERE twin_key = ${ownKey}`;
  const others = sql`${copies} AND (n IS DISTINCT FROM ${ownRow} OR file <> ${line.cells[places.file ?? -1] ?? ''})`;
  const count = await job.count(others);
  const rows = await errors.rowsAt(sql`${others} ORDER BY k LIMIT ${MOST_LISTED}`);
  const found = { listed: rows.map(({ cells }): Twin => ({ isLoaded: false, cells })), count };

  const loadedAt = errors.columns.map(({ name }, place) => {
    const loadedAs = places.data.includes(place) ? targetNameOf(target, name) : undefined;
    return loaded?.columns.findIndex((column) => loadedAs !== undefined && sameName(column.name, loadedAs)) ?? -1;
  });
  const parts = columns.flatMap(
    (column) => loaded?.columns[loadedAt[errors.columns.indexOf(column)] ?? -1]?.cell ?? [],
  );
  if (!loaded || parts.length < columns.length) return found;
  const loadedKey = await keyOf(({ cell }, part) => parts[part] ?? cell);
  const kept = await job.table(
    sql`SELECT k, ${loadedKey} AS twin_key FROM (${loaded.table.query}) WHERE ${loadedKey} IN (${repeated})`,
  );
  const inTarget = sql`SELECT k FROM ${kept} WHERE twin_key = ${ownKey}`;
  const twins = (await loaded.rowsAt(sql`${inTarget} ORDER BY k LIMIT ${MOST_LISTED + 1}`)).map(({ cells }): Twin => ({
    isLoaded: true,
    cells: loadedAt.map((place) => cells[place]),
  }));
  const isRejected = line.cells[places.type] === 'F' || (await job.count(copies)) > count;
  const itself = isRejected || twins.length === 0 ? undefined : mostAlike(line, twins);
  return {
    listed: [...twins.filter((twin) => twin !== itself), ...found.listed].slice(0, MOST_LISTED),
    count: count + (await job.count(inTarget)) - (itself ? 1 : 0),
  };
}

/** A record that was only warned of, or has a static error, is in the target itself. */
function mostAlike(line: TableRow, twins: Twin[]): Twin {
  const likeness = ({ cells }: Twin): number => cells.filter((cell, place) => cell === line.cells[place]).length;
  return twins.reduce((best, twin) => (likeness(twin) > likeness(best) ? twin : best));
}
