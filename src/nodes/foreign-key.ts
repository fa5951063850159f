import { type Sql, sql } from '../database/sql';
import { listed } from '../errors/wording';
import type { Column } from '../expression/column';
import { phrase, strong } from '../expression/words';
import { CONSTRAINT_FIELDS } from './constraint';
import { cellsOf, filledKeys, hasNullPart, isAmong, type Key, keyOf, shownKey } from './keys';
import { defineKind } from './kind';
import { matchingFields, matchingOf, matchingProblems, referenceOf } from './matching';
import { unionAll } from './rows';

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
  dimension: 'Consistency',
  fields: {
    ...matchingFields('Must be found in'),
    ...CONSTRAINT_FIELDS,
  },
  summary: ({ columns = [], references }) =>
    columns.length > 0 && references?.node ? `${listed(columns, 'and', 3)} in ${references.node}` : 'Foreign key',
  reference: referenceOf,

  passesWhen({ columns = [], references: { node, columns: theirs = [] } = {} }) {
    if (!node || columns.length === 0 || theirs.length !== columns.length) return undefined;
    const verb = columns.length > 1 ? ' are found together' : ' is found';
    return phrase(strong(listed(columns)), `${verb} under `, strong(listed(theirs)), ' in ', strong(node));
  },

  problems: matchingProblems,

  async check(node, rows, context) {
    const parentName = referenceOf(node) ?? '';
    const parent = await context.parent();
    const { key, theirKey: parentKey, ours, requirement } = await matchingOf(node, rows, parent.rows);
    const compared = keyOf(node);
    const known = await filledKeys(compared, parentKey, parent.rows.query);
    const orphans = sql`SELECT * FROM (${rows.query}) WHERE NOT ${isAmong(ours, known)}`;
    const rejected = parent.rejected(parentKey);
    const wasRejected = rejected.length > 0 && isAmong(ours, await keysIn(unionAll(rejected), compared, parentKey));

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
