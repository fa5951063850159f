import { type Sql, sql } from '../database/sql';
import { listed } from '../errors/wording';
import { phrase, strong } from '../expression/words';
import { columnsAt, CONSTRAINT_FIELDS } from './constraint';
import { choiceField, columnsField, toggleField } from './field';
import {
  columnsOfKey,
  comparedCells,
  hasNullPart,
  ignoreCaseField,
  type Key,
  keyOf,
  numbersField,
  repeatedRows,
  shownKey,
} from './keys';
import { type Check, type CheckContext, defineKind, type NodeOf, type Taken, type Test } from './kind';
import { namedValues } from './message';
import { rowInWords } from './origins';
import type { Rows } from './rows';

const fields = {
  columns: columnsField('No two rows may hold the same value in all of them.'),
  primary: toggleField({ label: 'Primary key', help: 'A primary key must also be filled in.' }),
  keep: choiceField(
    { none: 'None', first: 'The first', last: 'The last' },
    { label: 'Copy to keep', help: 'The copy that is kept is one that the other rules let through, if any is.' },
  ),
  ignoreCase: ignoreCaseField,
  numbers: numbersField,
  ...CONSTRAINT_FIELDS,
};
type UniqueKey = NodeOf<typeof fields>;

const keepsOne = ({ keep = 'none' }: Pick<UniqueKey, 'keep'>): boolean => keep !== 'none';

interface KeyOptions
  extends Pick<UniqueKey, 'primary' | 'keep'>, Pick<CheckContext, 'rejectedByOthers' | 'isRecycled' | 'job'> {
  taken?: Taken;
}

export async function keyCheck(compared: Key, rows: Rows, options: KeyOptions): Promise<Check> {
  const { primary, taken, rejectedByOthers, isRecycled } = options;
  const key = columnsOfKey(compared, rows.columns);
  const names = listed(key.map(({ name }) => name));
  const requirement = `${names} must be ${primary ? 'filled in and ' : ''}unique${key.length > 1 ? ' together' : ''}`;
  const parts = await comparedCells(compared, key);
  const fails = (over: Sql, finding: Sql, reason: string): Test => {
    const message = sql`${`${requirement}, but `} || ${finding}`;
    return { over, verdict: sql`false`, message, reason: async () => sql`${reason}`, columns: key };
  };
  const where = (test: Sql): Sql => sql`SELECT * FROM (${rows.query}) WHERE ${test}`;

  const empty = fails(where(hasNullPart(key)), namedValues(key), 'Empty');
  const tests = [primary ? empty : { ...empty, verdict: sql`NULL::BOOLEAN` }];
  if (taken) {
    const finding = sql`${shownKey(key)} || ${` is already in ${taken.place}`}`;
    tests.push(fails(where(taken.test), finding, `Already in ${taken.place}`));
  }

  const fresh = taken ? where(sql`NOT ${taken.test}`) : rows.query;
  const order = sql.join([
    ...(rejectedByOthers ? [sql`k IN (${rejectedByOthers})`] : []),
    ...(isRecycled ? [isRecycled] : []),
    options.keep === 'last' ? sql`k DESC` : sql`k`,
  ]);
  const copies = sql`SELECT * FROM (${repeatedRows(fresh, key, parts, order, options.job)}) WHERE place > ${keepsOne(options) ? 1 : 0}`;
  tests.push(
    fails(copies, sql`${shownKey(key)} || ' is also in ' || ${rowInWords(rows.origins, sql`other`)}`, 'Repeated'),
  );
  return { constraintType: primary ? 'PK' : 'AK', requirement, tests };
}

export const uniqueKey = defineKind({
  kind: 'unique-key',
  role: 'constraint',
  group: 'Constraints',
  label: 'Unique key',
  help: 'No two rows may have the same key. A key with an empty part is no duplicate.',
  icon: 'key',
  prefix: 'UK',
  dimension: 'Uniqueness',
  fields,
  summary: ({ columns = [] }) => (columns.length > 0 ? `${listed(columns, 'and', 3)} unique` : 'Unique key'),
  waits: keepsOne,
  key: (node) => ({ key: keyOf(node), primary: node.primary ?? false, keepsOne: keepsOne(node) }),

  passesWhen({ columns = [], primary, keep = 'none', ignoreCase }) {
    if (columns.length === 0) return undefined;
    const others = { none: 'no other', first: 'no earlier', last: 'no later' }[keep];
    const filled = primary ? `, and ${columns.length > 1 ? 'all are' : 'it is'} filled in` : '';
    return phrase(
      `${others} row has the same `,
      strong(listed(columns)),
      ignoreCase ? ' in any letter case' : '',
      filled,
    );
  },

  async check(node, rows, context) {
    const { rejectedByOthers, isRecycled, job } = context;
    const columns = (await columnsAt('columns', rows, node.columns)).map(({ name }) => name);
    const key = keyOf({ ...node, columns });
    const taken = await context.taken(key, rows);
    return keyCheck(key, rows, { ...node, taken, rejectedByOthers, isRecycled, job });
  },
});
