import * as z from 'zod';
import type { Problem } from '../errors/sluice-error';
import { counted, listed } from '../errors/wording';
import { field } from './field';
import { connectionField, connectionProblem, isInDatabase } from './in-database';
import { defineKind, type NodeOf } from './kind';
import { idField } from './stewardship';

const readOptions = z.strictObject({
  delimiter: z.string().optional(),
  encoding: z.string().optional(),
  headerRow: z.int().min(0).optional(),
  headerRows: z.int().min(1).max(10).optional(),
  footerRows: z.int().min(0).optional(),
  quote: z.enum(['"', '']).optional(),
  escape: z.enum(['"', '\\']).optional(),
  widths: z.array(z.int().min(1)).min(1).optional(),
  fillMerged: z.boolean().optional(),
  sheet: z.string().optional(),
  decimalMark: z.enum(['.', ',']).optional(),
  nullMarkers: z.array(z.string()).optional(),
  shortRows: z.enum(['reject', 'fill']).optional(),
});

const fields = {
  file: field(z.string(), {
    label: 'File',
    help: "A file in or below the flow's folder.",
    editor: 'file',
    applies: ({ connection }) => connection === undefined,
  }),
  files: field(z.array(z.string()), {
    label: 'Files',
    help: 'In place of `file`: names and `*` patterns of files that are read as one table.',
    setBy: 'file',
  }),
  fileColumn: field(z.string(), {
    label: 'Column for the file name',
    help: "Adds a last column that holds the name of each row's file.",
    editor: 'text',
    applies: ({ files }) => files !== undefined,
    placeholder: 'None',
  }),
  connection: connectionField,
  table: field(z.string(), {
    label: 'Table',
    help: 'In place of `file`: a table or a view of that database, with its schema where it needs one.',
    editor: 'source-table',
  }),
  query: field(z.string(), {
    label: 'Query',
    help: "In place of `table`: one SELECT, in the database's own SQL.",
    setBy: 'table',
  }),
  read: field(readOptions, {
    label: 'How it is read',
    help: 'What is not set is worked out from the file.',
    editor: 'read-options',
  }),
  types: field(z.record(z.string(), z.string()), {
    label: 'Column types',
    help: 'Text, number, or date with its format. Otherwise a column has the type of over half of its values.',
    editor: 'column-types',
  }),
  formerNames: field(z.record(z.string(), z.array(z.string())), {
    label: 'Former names',
    help: 'For a column, what earlier deliveries called it, so that recycled rows keep its values. The app sets it when you use another column.',
  }),
  id: idField,
};

export type SourceNode = NodeOf<typeof fields>;

/** What its rows go by, unless it has several files. */
export const originNameOf = (node: SourceNode): string =>
  (isInDatabase(node) ? node.table || node.name : node.file) ?? '';

function tableProblems({ connection, table, query, file, files, read = {} }: SourceNode): Problem[] {
  const problem = (cause: string, remedy: string): Problem[] => [{ field: 'table', cause, remedy }];
  const unnamed = connectionProblem(connection);
  if (unnamed) return [unnamed];
  if (file !== undefined || files) return problem('It has both a file and a connection.', 'Keep one of the two.');
  if (table && query) return problem('It has both "table" and "query".', 'Keep one of the two.');
  if (!table?.trim() && !query?.trim()) return problem('It names no table.', 'Set "table" or "query".');
  const key = Object.keys(read).find((one) => one !== 'nullMarkers' && one !== 'decimalMark');
  return key ? problem(`"${key}" is for files, and it reads from a database.`, 'Take it out of "read".') : [];
}

export const source = defineKind({
  kind: 'source',
  role: 'source',
  group: 'Data',
  label: 'Source',
  help: 'Reads a file or a table. Every cell stays the text that it was.',
  icon: 'file',
  prefix: 'SOURCE',
  dimension: 'Validity',
  fields,
  summary: ({ file, files = [], table, query }) =>
    file ||
    table ||
    (query && 'A query') ||
    (files.length > 2 ? counted(files.length, 'file') : listed(files)) ||
    'No file yet',

  problems(node) {
    const { file, files = [], connection, table, query } = node;
    if ((connection ?? table ?? query) !== undefined) return tableProblems(node);
    if (file?.trim() && files.length > 0)
      return [{ field: 'file', cause: 'It has both "file" and "files".', remedy: 'Keep one of the two.' }];
    return file?.trim() || files.length > 0
      ? []
      : [{ field: 'file', cause: '"File" is not set.', remedy: 'Set it, or delete the node.' }];
  },
});
