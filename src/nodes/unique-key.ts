import { type Sql, sql } from '../database/sql';
import { listed } from '../errors/wording';
import type { Column } from '../expression/column';
import { phrase, strong } from '../expression/words';
import { columnsAt, CONSTRAINT_FIELDS } from './constraint';
import { choiceField, columnsField, toggleField } from './field';
import { comparedCells, hasNullPart, isAmong, numberParts, numbersField, repeatedRows, shownKey } from './keys';
import { type Check, defineKind, type NodeOf, type Test } from './kind';
import { namedValues } from './message';
import type { Rows } from './rows';

const fields = {
  columns: columnsField('No two rows may hold the same value in all of them.'),
  primary: toggleField({ label: 'Primary key', help: 'A primary key must also be filled in.' }),
  keep: choiceField(
    { none: 'None', first: 'The first', last: 'The last' },
    { label: 'Copy to keep', help: 'The copy that is kept is one that the other rules let through, if any is.' },
  ),
  ignoreCase: toggleField({ label: 'Ignore case', help: 'Whether "ab" and "AB" are the same key.' }),
  numbers: numbersField,
  ...CONSTRAINT_FIELDS,
};
type UniqueKey = NodeOf<typeof fields>;

const keepsOne = ({ keep = 'none' }: Pick<UniqueKey, 'keep'>): boolean => keep !== 'none';

interface KeyOptions extends Pick<UniqueKey, 'primary' | 'keep' | 'ignoreCase' | 'numbers'> {
  /** The key's columns in the rows that an append has loaded already. */
  earlier?: { target: string; rows: Rows; key: Column[] };
  rejectedByOthers?: Sql;
  isPortable?: boolean;
}

export async function keyCheck(key: Column[], rows: Rows, options: KeyOptions): Promise<Check> {
  const { primary, earlier, rejectedByOthers } = options;
  const names = listed(key.map(({ name }) => name));
  const requirement = `${names} must be ${primary ? 'filled in and ' : ''}unique${key.length > 1 ? ' together' : ''}`;
  const partsOf = async (columns: Column[]): Promise<Sql[]> => {
    const cells = await comparedCells(columns, numberParts(key, options.numbers));
    return cells.map((cell) => (options.ignoreCase ? sql`lower(${cell})` : cell));
  };
  const parts = await partsOf(key);
  const fails = (over: Sql, finding: Sql, reason: string): Test => {
    const message = sql`${`${requirement}, but `} || ${finding}`;
    return { over, verdict: sql`false`, message, reason: async () => sql`${reason}`, columns: key };
  };
  const where = (test: Sql): Sql => sql`SELECT * FROM (${rows.query}) WHERE ${test}`;

  const tests = primary ? [fails(where(hasNullPart(key)), namedValues(key), 'Empty')] : [];
  let fresh = rows.query;
  if (earlier) {
    const loaded = sql`SELECT ${sql.join(await partsOf(earlier.key))} FROM (${earlier.rows.query}) WHERE NOT ${hasNullPart(earlier.key)}`;
    const isLoaded = isAmong(parts, loaded);
    tests.push(
      fails(
        where(isLoaded),
        sql`${shownKey(key)} || ${` is already in ${earlier.target}`}`,
        `Already in ${earlier.target}`,
      ),
    );
    fresh = where(sql`NOT ${isLoaded}`);
  }

  const byRow = options.keep === 'last' ? sql`k DESC` : sql`k`;
  const order = rejectedByOthers ? sql`k IN (${rejectedByOthers}), ${byRow}` : byRow;
  const copies = sql`SELECT * FROM (${repeatedRows(fresh, key, parts, order, options.isPortable)}) WHERE place > ${keepsOne(options) ? 1 : 0}`;
  tests.push(fails(copies, sql`${shownKey(key)} || ' is also in row ' || other`, 'Repeated'));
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
  fields,
  summary: ({ columns = [] }) => (columns.length > 0 ? `${listed(columns, 'and', 3)} unique` : 'Unique key'),
  waits: keepsOne,
  key: ({ columns = [], primary = false }) => ({ columns, primary }),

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
    const key = await columnsAt('columns', rows, node.columns);
    const loaded = await context.earlier();
    const earlier = loaded && { ...loaded, key: await columnsAt('columns', loaded.rows, node.columns) };
    const { rejectedByOthers, job } = context;
    return keyCheck(key, rows, { ...node, earlier, rejectedByOthers, isPortable: job.isPortable });
  },
});
