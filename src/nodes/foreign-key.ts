import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { counted, listed } from '../errors/wording';
import { type Column, findColumn } from '../expression/column';
import { phrase, strong } from '../expression/words';
import { CONSTRAINT_FIELDS } from './constraint';
import { columnsField, field } from './field';
import {
  cellsOf,
  comparedCells,
  filledKeys,
  hasNullPart,
  isAmong,
  type Key,
  keyOf,
  numbersField,
  shownKey,
} from './keys';
import { defineKind } from './kind';
import { type Rows, unionAll } from './rows';

/** Unlike other lists of columns, a key may name one twice, since it pairs them by place. */
const keyAt = (key: string, rows: Rows, names: readonly string[] = []): Promise<Column[]> =>
  locate({ field: key }, () => names.map((name) => findColumn(rows.columns, name)));

/** `cells` is a query with a column for each of `columns`. */
function keysIn(cells: Sql, key: Key, columns: readonly Column[]): Promise<Sql> {
  const parts = columns.map((part, i) => ({ ...part, cell: sql.raw(`part${i}`) }));
  return filledKeys(key, parts, sql`SELECT * FROM (${cells}) AS parts (${sql.join(cellsOf(parts))})`);
}

export const foreignKey = defineKind({
  kind: 'foreign-key',
  role: 'constraint',
  group: 'Constraints',
  label: 'Foreign key',
  help: 'A value must be found in another table. A key with an empty part passes.',
  icon: 'link',
  prefix: 'FK',
  fields: {
    columns: columnsField('The key to look up.'),
    references: field(z.strictObject({ node: z.string().optional(), columns: z.array(z.string()).optional() }), {
      label: 'Must be found in',
      help: 'A node, and its columns in the same order. For a target, its rows after this run count.',
      editor: 'reference',
      required: true,
    }),
    numbers: numbersField,
    ...CONSTRAINT_FIELDS,
  },
  summary: ({ columns = [], references }) =>
    columns.length > 0 && references?.node ? `${listed(columns, 'and', 3)} in ${references.node}` : 'Foreign key',
  reference: (node) => node.references?.node,

  passesWhen({ columns = [], references: { node, columns: theirs = [] } = {} }) {
    if (!node || columns.length === 0 || theirs.length !== columns.length) return undefined;
    const verb = columns.length > 1 ? ' are found together' : ' is found';
    return phrase(strong(listed(columns)), `${verb} under `, strong(listed(theirs)), ' in ', strong(node));
  },

  problems({ columns = [], references }) {
    if (!references) return [];
    const theirs = references.columns?.length ?? 0;
    if (!references.node)
      return [{ field: 'references', cause: 'It names no node to look in.', remedy: 'Choose one.' }];
    if (columns.length === 0 || theirs === columns.length) return [];
    const cause = `Its key has ${counted(columns.length, 'column')}, but it names ${theirs} of ${references.node}.`;
    return [{ field: 'references', cause, remedy: 'Name one there for each column of the key.' }];
  },

  async check(node, rows, context) {
    const { node: parentName = '', columns: parentNames } = node.references ?? {};
    const key = await keyAt('columns', rows, node.columns);
    const parent = await context.parent(parentName);
    const parentKey = await keyAt('references', parent.rows, parentNames);
    const compared = keyOf(node);
    const ours = await comparedCells(compared, key);
    const known = await filledKeys(compared, parentKey, parent.rows.query);
    const orphans = sql`SELECT * FROM (${rows.query}) WHERE NOT ${isAmong(ours, known)}`;
    const rejected = parent.rejected(parentKey);
    const wasRejected = rejected.length > 0 && isAmong(ours, await keysIn(unionAll(rejected), compared, parentKey));

    const namesOf = (columns: Column[]): string => listed(columns.map(({ name }) => name));
    const requirement = `${namesOf(key)} must be found in ${parentName} (${namesOf(parentKey)})`;
    const finding = sql`CASE WHEN was_rejected THEN ' was rejected there' ELSE ' is not there' END`;
    const over = sql`SELECT *, ${wasRejected} AS was_rejected FROM (${orphans})`;
    const message = sql`${`${requirement}, but `} || ${shownKey(key)} || ${finding}`;
    const reason = async (): Promise<Sql> =>
      sql`CASE WHEN ${wasRejected} THEN ${`Rejected in ${parentName}`} ELSE ${`Not in ${parentName}`} END`;
    return {
      constraintType: 'FK',
      requirement,
      tests: [{ over, verdict: sql`CASE WHEN NOT ${hasNullPart(key)} THEN false END`, message, reason, columns: key }],
    };
  },
});
