import type { Database } from '../database/database';
import { type Sql, sql } from '../database/sql';
import { unpivotedInHalves } from '../database/unpivot';
import { unlessRefused } from '../errors/sluice-error';
import { isNull } from '../expression/cells';
import type { Column, ColumnType } from '../expression/column';
import { DECIMAL } from '../expression/formats/number-reader';
import { escapedForPattern } from '../patterns/pieces';
import {
  hasStraySpace,
  isLongText,
  LONG_TEXT,
  placeOf,
  placeOfNumber,
  plainNumber,
  shapeOf,
} from '../run/inspection/focus';
import type { Job } from '../run/jobs/job';
import type { CellReading } from '../run/results';
import type { Tally } from './types';

const SAMPLED_VALUES = 2000;
const QUICK_SHAPES = 8;

export interface ReadColumn {
  column: Column;
  type: ColumnType;
  reading: CellReading;
}

export async function readColumn(column: Column): Promise<ReadColumn> {
  const [type, { nullMarkers }] = [await column.type(), column];
  if (type.kind !== 'number') return { column, type, reading: { format: type.format, nullMarkers } };
  // Only a mark that is in doubt is refused.
  const style = await column.numberStyle().catch(unlessRefused);
  return {
    column,
    type: style ? type : { ...type, doubt: 'decimal-mark' },
    reading: { ...(style ?? (await column.numberStyle('.'))), nullMarkers },
  };
}

/** Two such numbers can share a DOUBLE. */
const isLongNumber = (plain: Sql): Sql => sql`strlen(${plain}) > 15`;

/** Numbers and dates in their order. The longest numbers fit no DECIMAL. */
export const placeOrder = (place: Sql, plain: Sql): Sql =>
  sql`${place}, CASE WHEN ${isLongNumber(plain)} THEN TRY_CAST(${plain} AS ${DECIMAL}) END,
    CASE WHEN strlen(${plain}) BETWEEN 21 AND 400 THEN TRY_CAST(${plain} AS BIGNUM) END`;

/** By place, and then as text without regard to case. */
export const valueOrder = (value: Sql, byPlace: Sql): Sql => sql`${byPlace}, lower(${value}), ${value}`;

const SHAPE_PARTS: Record<string, string> = { AA: '[A-Z]{2,}', A: '[A-Z]', a: '[a-z]+', 9: String.raw`\d` };

/** Working a shape out is slow and testing for one is quick, so the shapes of a sample are tried first. */
async function quickShape(values: Sql, db: Database): Promise<Sql> {
  const likely = await db.rows<{ shape: string }>(sql`
    SELECT ${shapeOf(sql`v`)} AS shape FROM (FROM ${values} LIMIT ${SAMPLED_VALUES}) WHERE NOT ${isLongText(sql`v`)}
    GROUP BY ALL ORDER BY count(*) DESC LIMIT ${QUICK_SHAPES}`);
  const tests = likely.map(({ shape }) => {
    const pattern = escapedForPattern(shape).replaceAll(/AA?|[a9]/g, (part) => SHAPE_PARTS[part] ?? part);
    return sql`WHEN regexp_full_match(v, ${pattern}) THEN ${shape}`;
  });
  return sql`CASE WHEN ${isLongText(sql`v`)} THEN ${LONG_TEXT} ${sql.join(tests, ' ')} ELSE ${shapeOf(sql`v`)} END`;
}

/** For each column `i`, its own expression. Columns that have the same one share a branch. */
export function byColumn(expressions: readonly (Sql | undefined)[], otherwise: Sql): Sql {
  const branches = new Map<string, { expression: Sql; indexes: number[] }>();
  for (const [i, expression] of expressions.entries()) {
    if (!expression) continue;
    const { indexes = [] } = branches.get(expression.text) ?? {};
    branches.set(expression.text, { expression, indexes: [...indexes, i] });
  }
  const cases = [...branches.values()].map(
    ({ expression, indexes }) => sql`WHEN i IN (${sql.join(indexes)}) THEN ${expression}`,
  );
  return cases.length === 0 ? otherwise : sql`CASE ${sql.join(cases, ' ')} ELSE ${otherwise} END`;
}

let lastName = 0;

/**
 * The different values of some columns, from which all their figures come. Its table has the column's index `i`, the
 * value `v`, its rows `n`, `shape`, `is_spaced`, `place`, and for a number `plain`.
 */
export class DistinctValues {
  private constructor(
    readonly table: Sql,
    readonly columns: readonly ReadColumn[],
    /** Its rows in `placeOrder`, by no more keys than they need, since each slows a sort. */
    readonly byPlace: Sql,
    private readonly db: Database,
  ) {}

  get byValue(): Sql {
    return valueOrder(sql`v`, this.byPlace);
  }

  /** The tables are as large as the data, so they last only as long as `work`. */
  static async of<T>(
    rows: Sql,
    columns: ReadColumn[],
    job: Job,
    work: (values: DistinctValues) => Promise<T>,
  ): Promise<T> {
    const [v, name] = [sql`v`, `values_${++lastName}`];
    const [grouped, table] = [sql.id(`${name}_grouped`), sql.id(name)];
    const cells = unpivotedInHalves(
      rows,
      columns.map(({ column }, i) => [i, column.cell]),
    );
    const each = (of: (reading: CellReading) => Sql | undefined, otherwise: Sql): Sql =>
      byColumn(
        columns.map(({ reading }) => of(reading)),
        otherwise,
      );
    const isEmpty = each(({ nullMarkers }) => isNull({ cell: v, nullMarkers }), sql`TRUE`);
    const plain = each((reading) => reading.mark && plainNumber(v, reading), sql`NULL::VARCHAR`);
    const place = each((reading) => (reading.format ? placeOf(v, reading) : undefined), placeOfNumber(sql`plain`));
    try {
      await job.db.run(sql`CREATE TABLE ${grouped} AS
        SELECT i, v, count(*) AS n FROM ${cells} GROUP BY ALL HAVING NOT ${isEmpty}`);
      await job.db.run(sql`CREATE TABLE ${table} AS
        SELECT *, ${place} AS place, ${await quickShape(grouped, job.db)} AS shape, ${hasStraySpace(v)} AS is_spaced
        FROM (SELECT *, ${plain} AS plain FROM ${grouped})`);
      const long = await job.db.rows(sql`SELECT 1 FROM ${table} WHERE ${isLongNumber(sql`plain`)} LIMIT 1`);
      const byPlace = long.length > 0 ? placeOrder(sql`place`, sql`plain`) : sql`place`;
      return await work(new DistinctValues(table, columns, byPlace, job.db));
    } finally {
      for (const made of [grouped, table]) await job.drop(made);
    }
  }

  /** A query's rows, by their `i`. */
  async ask<Row>(query: Sql): Promise<Row[][]> {
    const found = this.columns.map((): Row[] => []);
    for (const { i, ...row } of await this.db.rows<Row & { i: number }>(query)) found[i]?.push(row as Row);
    return found;
  }

  /** Each column's first values by `order`, of those that `from` gives. One column alone sorts far quicker. */
  first(limit: number, order: Sql, from: Sql = sql`FROM ${this.table}`): Promise<Tally[][]> {
    return this.ask<Tally>(
      this.columns.length === 1
        ? sql`SELECT i, v AS value, n::DOUBLE AS rows FROM (${from}) ORDER BY ${order} LIMIT ${limit}`
        : sql`SELECT i, unnest(min_by({'value': v, 'rows': n::DOUBLE}, row(${order}), ${limit}), recursive := true)
            FROM (${from}) GROUP BY i`,
    );
  }
}
