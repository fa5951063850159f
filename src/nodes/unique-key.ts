import { type Sql, sql } from '../database/sql';
import { listed } from '../errors/wording';
import type { Column } from '../expression/column';
import { columnsAt, CONSTRAINT_FIELDS } from './constraint';
import { choiceField, columnsField, toggleField } from './field';
import { cellsOf, hasNullPart, isAmong, repeatedRows, shownKey } from './keys';
import { type Check, type CheckContext, defineKind, type NodeOf, type Test } from './kind';
import { namedValues } from './message';
import type { Rows } from './rows';

const fields = {
  columns: columnsField('No two rows may hold the same text in all of them.'),
  primary: toggleField({ label: 'Primary key', help: 'A primary key must also be filled in.' }),
  keep: choiceField(
    { none: 'None', first: 'The first', last: 'The last' },
    { label: 'Copy to keep', help: 'The copy that is kept is one that the other rules let through, if any is.' },
  ),
  ignoreCase: toggleField({ label: 'Ignore case', help: 'Whether "ab" and "AB" are the same key.' }),
  ...CONSTRAINT_FIELDS,
};
type UniqueKey = NodeOf<typeof fields>;

const keepsOne = ({ keep = 'none' }: UniqueKey): boolean => keep !== 'none';

export async function uniqueKeyCheck(node: UniqueKey, rows: Rows, context: CheckContext): Promise<Check> {
  const key = await columnsAt('columns', rows, node.columns);
  const names = listed(key.map(({ name }) => name));
  const requirement = `${names} must be ${node.primary ? 'filled in and ' : ''}unique${key.length > 1 ? ' together' : ''}`;
  const partsOf = (columns: Column[]): Sql[] =>
    cellsOf(columns).map((cell) => (node.ignoreCase ? sql`lower(${cell})` : cell));
  const fails = (over: Sql, finding: Sql): Test => {
    return { over, verdict: sql`false`, message: sql`${`${requirement}, but `} || ${finding}`, columns: key };
  };

  const tests: Test[] = [];
  if (node.primary) tests.push(fails(sql`SELECT * FROM (${rows.query}) WHERE ${hasNullPart(key)}`, namedValues(key)));

  let fresh = rows.query;
  const earlier = await context.earlier();
  if (earlier) {
    const earlierKey = await columnsAt('columns', earlier.rows, node.columns);
    const loaded = sql`SELECT ${sql.join(partsOf(earlierKey))} FROM (${earlier.rows.query}) WHERE NOT ${hasNullPart(earlierKey)}`;
    const isLoaded = isAmong(partsOf(key), loaded);
    tests.push(
      fails(
        sql`SELECT * FROM (${rows.query}) WHERE ${isLoaded}`,
        sql`${shownKey(key)} || ${` is already in ${earlier.target}`}`,
      ),
    );
    fresh = sql`SELECT * FROM (${rows.query}) WHERE NOT ${isLoaded}`;
  }

  const byRow = node.keep === 'last' ? sql`k DESC` : sql`k`;
  const order = context.rejectedByOthers ? sql`k IN (${context.rejectedByOthers}), ${byRow}` : byRow;
  const copies = sql`SELECT * FROM (${repeatedRows(fresh, key, partsOf(key), order)}) WHERE place > ${keepsOne(node) ? 1 : 0}`;
  tests.push(fails(copies, sql`${shownKey(key)} || ' is also in row ' || other`));
  return { constraintType: node.primary ? 'PK' : 'AK', requirement, tests };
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
  check: uniqueKeyCheck,
});
