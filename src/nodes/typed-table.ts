import * as z from 'zod';
import { sql } from '../database/sql';
import { counted, formatCount } from '../errors/wording';
import { columnNames } from '../files/header';
import { field } from './field';
import { defineKind } from './kind';
import { cellAt } from './rows';

export const MOST_TYPED_ROWS = 10_000;

export const typedTable = defineKind({
  kind: 'table',
  role: 'step',
  group: 'Data',
  label: 'Typed table',
  help: 'A small table that lives in the flow, such as a mapping of codes.',
  icon: 'grid',
  prefix: 'MAPPING',
  fields: {
    rows: field(
      z
        .array(z.array(z.union([z.string(), z.number()])))
        .max(MOST_TYPED_ROWS + 1, `at most ${formatCount(MOST_TYPED_ROWS)} rows`),
      {
        label: 'Rows',
        help: 'Each is a list of cells, and the first names the columns.',
        editor: 'typed-rows',
        required: true,
      },
    ),
  },
  summary: ({ rows = [] }) => counted(Math.max(0, rows.length - 1), 'typed row'),
  needsNoInput: true,
  makesRows: true,
  problems: ({ from }) =>
    from === undefined
      ? []
      : [{ field: 'from', cause: 'Its rows are its own, so it takes none.', remedy: 'Remove its wire.' }],

  async apply({ name, rows = [] }, _, context) {
    const [header = [], ...lines] = rows;
    const width = lines.reduce((most, line) => Math.max(most, line.length), Math.max(1, header.length));
    const names = columnNames(header.map(String), width);
    const cellsOf = (line: (string | number)[]): string[] => names.map((_name, i) => String(line[i] ?? ''));
    // VALUES needs a row, so the header is the first.
    const values = [header, ...lines].flatMap((line, i) =>
      i === 0 || cellsOf(line).some(Boolean) ? sql`(${i}, ${sql.join(cellsOf(line))})` : [],
    );
    const cells = names.map((_name, i) => cellAt(i));
    const table = await context.table(sql`
      SELECT CAST(place - 1 AS BIGINT) AS k, CAST(place + 1 AS BIGINT) AS n, ${sql.join(cells.map((cell) => sql`nullif(${cell}, '') AS ${cell}`))}
      FROM (VALUES ${sql.join(values)}) AS typed (place, ${sql.join(cells)}) WHERE place > 0`);
    const query = sql`SELECT * FROM ${table}`;
    const columns = names.map((column, i) => context.column(query, { name: column, cell: cellAt(i) }));
    return {
      rows: {
        query,
        columns,
        count: values.length - 1,
        keyLimit: lines.length,
        origins: [{ source: name, file: name }],
      },
    };
  },
});
