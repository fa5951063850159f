import { type Sql, sql } from '../../database/sql';
import { nameKey, sameName } from '../../expression/column';
import { columnNames } from '../../files/header';
import type { OutputTable } from '../../files/table';
import { areSeveral, fileOf, type Origin, rowNumber } from '../../nodes/origins';
import { asCells, cellAt, type Rows, unionAll, type Violations } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import { PLACE, slicesOf } from './error-slices';

const BEFORE_DATA = ['ODI_ROW_ID', 'ODI_ERR_TYPE', 'ODI_ERR_MESS', 'ODI_CHECK_DATE'];
const AFTER_DATA = ['ODI_ORIGIN', 'ODI_CONS_NAME', 'ODI_CONS_TYPE', 'ODI_PK', 'ODI_SESS_NO'];

/** It follows those only where the rows can come from several files. */
export const SOURCE_COLUMN = 'ODI_SOURCE';

export const ODI_COLUMNS = [...BEFORE_DATA, SOURCE_COLUMN, ...AFTER_DATA];

/** The data columns' names in E$. One that ODI's columns have already is numbered, as a repeated header is. */
export function dataNames(columns: readonly string[]): string[] {
  const names = [...ODI_COLUMNS, ...columns];
  return columnNames(names, names.length).slice(ODI_COLUMNS.length);
}

/** The place of the first column of data in an error table with these headers. */
export const firstDataColumn = (headers: readonly string[]): number =>
  BEFORE_DATA.length + Number(headers[BEFORE_DATA.length] === SOURCE_COLUMN);

type OdiField = 'row' | 'type' | 'message' | 'node' | 'constraintType';

export type OdiPlaces = Record<OdiField, number> & { file?: number; data: number[] };

/** Where things are in an error table with these columns. They go by place, since a column of data may have any name. */
export function odiPlaces(names: readonly string[]): OdiPlaces {
  const first = firstDataColumn(names);
  const data = [...names.keys()].slice(first, -AFTER_DATA.length);
  const file = first > BEFORE_DATA.length ? first - 1 : undefined;
  return { row: 0, type: 1, message: 2, file, node: names.length - 4, constraintType: names.length - 3, data };
}

export function odiCells({ columns }: OutputTable): Record<OdiField | 'file', Sql> & { data: Sql[] } {
  const { row, type, message, file, node, constraintType, data } = odiPlaces(columns.map(({ name }) => name));
  const at = (place = -1): Sql => columns[place]?.cell ?? NO_TEXT;
  const fields = { row: at(row), type: at(type), message: at(message), file: at(file), node: at(node) };
  return { ...fields, constraintType: at(constraintType), data: data.map((place) => at(place)) };
}

const CHECK_COLUMNS = [
  'CATALOG_NAME',
  'SCHEMA_NAME',
  'RESOURCE_NAME',
  'FULL_RES_NAME',
  'ERR_TYPE',
  'ERR_MESS',
  'CHECK_DATE',
  'ORIGIN',
  'CONS_NAME',
  'CONS_TYPE',
  'ERR_COUNT',
];

/** One target's errors in one run. */
export interface Findings {
  flow: string;
  target: string;
  session: number;
  dataColumns: string[];
  origins?: Origin[];
  /** None of them is empty. */
  violations: Violations[];
}

const NO_TEXT = sql`NULL::VARCHAR`;

export const originOf = ({ flow, target }: Pick<Findings, 'flow' | 'target'>): string => `${flow}.${target}`;

type Errors = (slice?: Sql) => Sql;

/** The places in E$ of the offending cells, as "4,6". */
export const marksOf = ({ marked }: Pick<Violations, 'marked'>, { dataColumns, origins }: Findings): string =>
  marked
    .map(
      (name) =>
        BEFORE_DATA.length + Number(areSeveral(origins)) + dataColumns.findIndex((column) => sameName(column, name)),
    )
    .join(',');

/** The errors found in `rows`, each beside its row's cells. */
function errorsIn(rows: Rows | undefined, findings: Findings): Errors {
  const { dataColumns, violations } = findings;
  const errors = violations.flatMap((found, place) => {
    if (found.rows !== rows) return [];
    return sql`
      SELECT k, n, message, ${found.type} AS type, ${found.node} AS node, ${found.constraintType} AS constraint_type,
        ${marksOf(found, findings)} AS marks, ${place} AS place
      FROM (${found.query})`;
  });
  const known = [...(rows?.columns ?? []), ...(rows?.dropped?.columns ?? [])];
  const byName = new Map(known.toReversed().map(({ name, cell }) => [nameKey(name), cell]));
  const cells = asCells(dataColumns.map((name) => byName.get(nameKey(name)) ?? NO_TEXT));
  const joins = [rows?.query, rows?.dropped?.query].flatMap((part) => (part ? sql`JOIN (${part}) USING (k)` : []));
  return (slice) => {
    const picked = slice ? sql`FROM (${unionAll(errors)}) WHERE ${slice}` : unionAll(errors);
    return sql`SELECT errors.*, ${cells} FROM (${picked}) AS errors ${sql.join(joins, ' ')}`;
  };
}

/** E$, whose query has each row's `n`, and whose ODI_PK is random until `withIds` sets it. A table check comes first; errors with no row, and then static ones, come last. */
export async function errorTable(findings: Findings, job: Job): Promise<OutputTable> {
  const { dataColumns, violations, session } = findings;
  const groups = [...new Set(violations.map((found) => found.rows))].map((rows) => errorsIn(rows, findings));
  const { origins = [] } = findings;
  // A static error's number is that of the target's row.
  const file = areSeveral(origins) ? [sql`CASE WHEN type <> 'S' THEN ${fileOf(origins)} END`] : [];
  const names = [...BEFORE_DATA, ...file.map(() => SOURCE_COLUMN), ...dataNames(dataColumns), ...AFTER_DATA];
  if (groups.length === 0) {
    // Stored, since the time to plan a query on a row of constants grows with the square of its width.
    const empty = await job.table(
      sql`SELECT 0::BIGINT AS k, 0::BIGINT AS n, ${asCells(names.map(() => NO_TEXT))} LIMIT 0`,
    );
    const columns = names.map((name, i) => ({ name, cell: cellAt(i) }));
    return { query: sql`SELECT * FROM ${empty}`, columns, marks: NO_TEXT };
  }

  const sorted = (slice?: Sql): Sql => sql`
    SELECT * EXCLUDE (k, place), ${session} AS session
    FROM (${unionAll(groups.map((errors) => errors(slice)))}) ORDER BY type = 'S', ${PLACE}, k, place`;
  const [first, ...rest] = await slicesOf(violations, names.length, job);
  const table = await job.table(sorted(first), rest.map(sorted));
  const cells = [
    sql`${rowNumber()}::VARCHAR`,
    sql`type`,
    sql`message`,
    job.clock ? sql`${job.clock}::VARCHAR` : sql`${job.now}`,
    ...file,
    ...dataColumns.map((_, i) => cellAt(i)),
    sql`${originOf(findings)}`,
    sql`node`,
    sql`constraint_type`,
    sql`upper(replace(uuid()::VARCHAR, '-', ''))`,
    sql`session::VARCHAR`,
  ];
  const columns = names.map((name, i) => ({ name, cell: cells[i] ?? NO_TEXT }));
  return { query: sql`SELECT rowid AS k, * FROM ${table}`, columns, marks: sql`marks` };
}

/** `ids` is a table with an `error_id` for each line, in their order. A join by place keeps that order. */
export function withIds(table: OutputTable, ids: Sql): OutputTable {
  const query = sql`SELECT lines.*, error_id FROM (${table.query}) AS lines POSITIONAL JOIN ${ids}`;
  return { ...table, query, columns: table.columns.with(-2, { name: 'ODI_PK', cell: sql`error_id` }) };
}

function listedTable(names: readonly string[], rows: readonly (string | null)[][]): OutputTable {
  const columns = names.map((name, i) => ({ name, cell: sql`${cellAt(i)}::VARCHAR` }));
  const lines = [names.map(() => null), ...rows].map((row, i) => sql`(${i - 1}, ${sql.join(row)})`);
  const heads = sql.join(names.map((_, i) => cellAt(i)));
  // VALUES needs a row, so the first is a stand-in.
  return { query: sql`SELECT * FROM (VALUES ${sql.join(lines)}) AS listed (k, ${heads}) WHERE k >= 0`, columns };
}

/** SNP_CHECK_TAB: a row for each violated constraint of each target. */
export function checkTable(all: readonly Findings[], now: string): { table: OutputTable; rows: number } {
  const rows = all.flatMap((findings) => {
    const byRule = new Map<string, Violations>();
    for (const found of findings.violations) {
      // A table's own rules all go by their target's name.
      const key = JSON.stringify([found.node, found.type, found.node === findings.target && found.requirement]);
      const earlier = byRule.get(key);
      byRule.set(key, earlier ? { ...earlier, count: earlier.count + found.count } : found);
    }
    const [{ flow, target }, origin] = [findings, originOf(findings)];
    return [...byRule.values()].map(({ type, requirement, node, constraintType, count }) => {
      return [null, flow, target, origin, type, requirement, now, origin, node, constraintType, String(count)];
    });
  });
  return { table: listedTable(CHECK_COLUMNS, rows), rows: rows.length };
}
