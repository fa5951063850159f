// A table's columns and rows, beside the flow's.
import {
  columnNamed,
  type TableColumnType,
  fullName,
  lackingColumns,
  type TableColumn,
  type TableLayout,
} from '../../connectors/link';
import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { likelyMeant, listed } from '../../errors/wording';
import { type Column, PLAIN_NUMBERS, sameName } from '../../expression/column';
import { ISO_FORMAT } from '../../expression/formats/date-reader';
import type { Rows } from '../../nodes/rows';
import { targetNameOf } from '../../nodes/target';
import type { Job } from '../jobs/job';
import { converted } from './conversion';
import type { Tables, TableTarget } from './tables';

/** The table's column for each of `names`. It refuses where no row could load. */
export function columnsFor(names: readonly string[], layout: TableLayout, { mode }: TableTarget): TableColumn[] {
  function refuse(cause: string, remedy: string): never {
    throw new SluiceError({ field: 'columns', cause, remedy });
  }
  const columns = names.map((name) => {
    const column = columnNamed(layout, name);
    if (column?.isGenerated)
      refuse(`${layout.name} works out "${name}" by itself.`, "Leave it out of the target's columns.");
    if (column) return column;
    const meant = likelyMeant(
      name,
      layout.columns.map((one) => one.name),
    );
    const remedy = `In the target's columns, leave it out or map it to ${meant ? `"${meant}"` : "one of the table's"}.`;
    return refuse(`The table ${layout.name} has no column "${name}".`, remedy);
  });
  const lacking = lackingColumns(layout, columns);
  // An incremental load may only change rows, which have such columns already.
  if (lacking.length === 0 || mode === 'incremental') return columns;
  const wanted = listed(lacking.map(({ name }) => `"${name}"`));
  return refuse(
    `The table ${layout.name} requires ${wanted}, which the flow does not load.`,
    "Map it in the target's columns, or derive it.",
  );
}

/** What a table will be that is not there yet. */
export const textLayout = (name: string, columns: readonly string[], key: string[]): TableLayout => ({
  schema: '',
  name,
  columns: columns.map((one) => ({
    name: one,
    type: { kind: 'text' },
    isRequired: key.includes(one),
    hasDefault: false,
    isGenerated: false,
  })),
  rules: key.length > 0 ? [{ name: 'PRIMARY', type: 'PK', columns: key }] : [],
  children: [],
  isErrorTable: false,
});

const DATE = `date:${ISO_FORMAT}`;
const READ_AS: Partial<Record<TableColumnType['kind'], string>> = {
  whole: 'number',
  decimal: 'number',
  float: 'number',
  date: DATE,
  moment: DATE,
};

/** The columns of rows that are spelled as a table's are. Those that hold no number and no date have the type `rest`, or are worked out. */
export function columnsAsIn(
  own: readonly TableColumn[],
  query: Sql,
  headers: string[],
  job: Job,
  rest?: 'text',
): Promise<Column[]> {
  const typed = own.filter(({ name, type }) => (READ_AS[type.kind] ?? rest) && headers.includes(name));
  const types = Object.fromEntries(typed.map(({ name, type }) => [name, READ_AS[type.kind] ?? 'text']));
  return job.columns(query, headers, { types, decimalColumns: Object.keys(types) });
}

/** A table's rows as of now. With `columns`, others may be left out. */
export async function rowsIn(
  table: Pick<TableLayout, 'schema' | 'name'> & Partial<TableLayout>,
  { target, tables, job }: { target: TableTarget; tables: Tables; job: Job },
  columns?: string[],
): Promise<Rows | undefined> {
  const file = await tables.rows(target, { table: fullName(table), columns });
  if (!file) return undefined;
  const { facts, rows: query, keyLimit } = await job.load(file, 'own');
  const typed = await columnsAsIn(table.columns ?? [], query, facts.headers, job);
  return { query, columns: typed, count: facts.read, keyLimit };
}

/** The same rows, in which the cells of `names` are spelled as the table would hold them, so that 007 is the number 7. */
export async function spelledAsIn(
  layout: TableLayout,
  target: TableTarget,
  rows: Rows,
  names: readonly string[],
): Promise<Rows> {
  async function spelled(column: Column): Promise<Column> {
    const { type } = columnNamed(layout, targetNameOf(target, column.name) ?? '') ?? {};
    if (!type || type.kind === 'text' || !names.some((name) => sameName(name, column.name))) return column;
    const cell = sql`coalesce(nullif(${await converted(column, type)}, ''), ${column.cell})`;
    return { ...column, cell, numberStyle: async () => PLAIN_NUMBERS };
  }
  return { ...rows, columns: await Promise.all(rows.columns.map(spelled)) };
}
