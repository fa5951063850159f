import { type Sql, sql } from '../../database/sql';
import { foldCase } from '../../errors/wording';
import { asDate, asNumber, caseless, containsInAnyCase, isNull } from '../../expression/cells';
import { type Column, readLike } from '../../expression/column';
import { looksLikeFormula } from '../../files/formulas';
import type { OutputTable } from '../../files/table';
import { cellsOf } from '../../nodes/keys';
import { asCells, unionAll } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import type { ShownColumn, TableRow, TableShape, TableView } from '../results';
import { isInFocus } from './focus';

type Filter = NonNullable<TableView['filters']>[number];

const FEW_COLUMNS = 50;

/** The flow's column that the table's column at `index` was taken from, if any. */
export type OriginOf = (index: number) => Promise<Column | undefined>;

function asShown({ cell }: Column, words: ShownColumn['words']): Sql {
  const cases = Object.entries(words ?? {}).map(([code, word]) => sql`WHEN ${code} THEN ${word}`);
  return cases.length > 0 ? sql`CASE ${cell} ${sql.join(cases, ' ')} ELSE ${cell} END` : cell;
}

const FILTERS: Record<Filter['test'], (column: Column, shown: Sql, value: string) => Sql> = {
  equals: ({ cell }, shown, value) =>
    sql`coalesce(${cell}, '') = ${value} OR ${shown === cell ? false : sql`${shown} = ${value}`}`,
  contains: (_, shown, value) => containsInAnyCase(shown, value),
  empty: (column) => isNull(column),
  filled: (column) => sql`NOT (${isNull(column)})`,
};

function isFound(search: string, { searched, searchesMarks }: TableView, columns: Column[]): Sql {
  const cells =
    searched?.flatMap(({ column, words }) => (columns[column] ? asShown(columns[column], words) : [])) ??
    cellsOf(columns);
  const marked = columns.flatMap(({ name }, index) =>
    searchesMarks && foldCase(name).includes(foldCase(search))
      ? sql`contains(',' || marks || ',', ${`,${index},`})`
      : [],
  );
  return sql.join([...cells.map((cell) => containsInAnyCase(cell, search)), ...marked], ' OR ');
}

/** A few rows say little of a column's type, and rejected ones mislead. The origin is sought only once a type is needed. */
function readAsOrigin(own: Column, origin: () => Promise<Column | undefined>): Column {
  const reader = async (): Promise<Column> => readLike((await origin()) ?? own, own);
  return {
    ...own,
    type: async () => (await reader()).type(),
    numberStyle: async (assumedMark) => (await reader()).numberStyle(assumedMark),
  };
}

/** Numbers and dates sort as such. What does not convert follows them, and empty cells come last. */
async function sortOrder(column: Column, descending: boolean): Promise<Sql> {
  const { kind, format } = await column.type();
  const keys = [caseless(column.cell)];
  if (kind === 'number') keys.unshift(asNumber(column.cell, await column.numberStyle('.')));
  if (kind === 'date' && format) keys.unshift(asDate(column.cell, format));
  return sql.join(keys.map((key) => sql`${key} ${sql.raw(descending ? 'DESC' : 'ASC')} NULLS LAST`));
}

/** A table as a grid sees it: narrowed, ordered and paged in the database. */
export class Listing {
  private constructor(
    private readonly all: Sql,
    private readonly pickedFrom: Sql,
    readonly columns: Column[],
    private readonly view: Sql,
    private readonly isNarrowed: boolean,
    private readonly job: Job,
  ) {}

  /** `table` has a key, `k`, that rises with its row order. */
  static async of(table: OutputTable, view: TableView, job: Job, originOf?: OriginOf): Promise<Listing> {
    const { sort, filters = [], search, focus } = view;
    const cells = asCells(table.columns.map(({ cell }) => cell));
    const all = sql`SELECT k, ${cells}, ${table.marks ?? sql`NULL::VARCHAR`} AS marks FROM (${table.query})`;
    const names = table.columns.map(({ name }) => name);
    const columns = (await job.columns(all, names)).map((own, index) =>
      originOf ? readAsOrigin(own, () => originOf(index)) : own,
    );
    const tests = filters.flatMap(({ column: index, words, test, value = '' }) => {
      const column = columns[index];
      return column ? FILTERS[test](column, asShown(column, words), value) : [];
    });
    if (search) tests.push(isFound(search, view, columns));
    if (focus) tests.push(isInFocus(focus, all, cellsOf(columns)));
    const sorted = sort && columns[sort.column];
    const order = sorted
      ? sql`ORDER BY ${await sortOrder(sorted, sort.descending)}, k`
      : sql.raw(focus ? 'ORDER BY k' : '');
    const where = sql.join([true, ...tests.map((test) => sql`(${test})`)], ' AND ');
    const pickedFrom = sql`SELECT k, ${cells} FROM (${table.pickedFrom ?? table.query})`;
    return new Listing(all, pickedFrom, columns, sql`FROM (${all}) WHERE ${where} ${order}`, tests.length > 0, job);
  }

  get table(): OutputTable {
    return { query: sql`SELECT * ${this.view}`, columns: this.columns, marks: sql`marks` };
  }

  async shape(): Promise<TableShape> {
    const rows = await this.job.count(sql`FROM ${await this.#keys()}`);
    return {
      columns: this.columns.map(({ name }) => name),
      rows,
      total: this.isNarrowed ? await this.job.count(this.all) : rows,
    };
  }

  async page(offset: number, limit: number): Promise<TableRow[]> {
    return this.rowsAt(sql`FROM ${await this.#keys()} WHERE rowid >= ${offset} AND rowid < ${offset + limit}`);
  }

  /** The rows of a query for a few `k`, in its order. */
  async rowsAt(wanted: Sql): Promise<TableRow[]> {
    const { db } = this.job;
    const keys = (await db.rows<{ k: number }>(sql`SELECT k::DOUBLE AS k FROM (${wanted})`)).map(({ k }) => k);
    if (keys.length === 0) return [];
    const found = await db.rows<Record<string, string | null> & { k: number }>(sql`
      SELECT * REPLACE (k::DOUBLE AS k) FROM (${this.all})
      WHERE k BETWEEN ${Math.min(...keys)} AND ${Math.max(...keys)} AND k IN (SELECT unnest([${sql.join(keys)}]::BIGINT[]))`);
    const places = new Map(keys.map((key, place) => [key, place]));
    return found
      .toSorted((a, b) => (places.get(a.k) ?? 0) - (places.get(b.k) ?? 0))
      .map((row) => ({
        cells: this.columns.map(({ cell }) => row[cell.text] ?? null),
        marks: row.marks ? row.marks.split(',').map(Number) : [],
      }));
  }

  async formulaRows(): Promise<number> {
    // A query about one column skips most of it unread, but a wide table would take long to plan that way.
    const tests = cellsOf(this.columns).map(looksLikeFormula);
    const apart = tests.length > FEW_COLUMNS ? [sql.join(tests, ' OR ')] : tests;
    const keys = apart.map((test) => sql`SELECT k FROM (${this.pickedFrom}) WHERE ${test}`);
    const found = sql`FROM ${await this.job.table(unionAll(keys))}`;
    return (await this.job.count(found)) && this.job.count(sql`SELECT k FROM (${this.all}) WHERE k IN (${found})`);
  }

  /** The view's keys in its order, so that a page far down costs no more than the first. */
  #keys(): Promise<Sql> {
    return this.job.table(sql`SELECT k ${this.view}`);
  }
}
