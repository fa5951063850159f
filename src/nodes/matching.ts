// What a foreign key, a lookup and a reconciliation share: a key, and the node in which it is looked up.
import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { locate, type Problem } from '../errors/sluice-error';
import { counted, listed } from '../errors/wording';
import { type Column, findColumn } from '../expression/column';
import { columnsField, field } from './field';
import { allEqual, comparedCells, hasNullPart, ignoreCaseField, keyOf, numbersField } from './keys';
import type { NodeOf } from './kind';
import { matchesName } from './match';
import type { Rows } from './rows';

export const matchingFields = (label: string) =>
  ({
    columns: columnsField('The key to look up.'),
    references: field(
      z.strictObject({
        node: z.string().optional(),
        columns: z.array(z.string()).optional(),
        table: z.literal('matches').optional(),
      }),
      {
        label,
        help: 'A node, and its columns in the same order. For a target, its rows after this run count. With `"table": "matches"`, it is the list of a node that finds duplicates.',
        editor: 'reference',
        required: true,
      },
    ),
    numbers: numbersField,
    ignoreCase: { ...ignoreCaseField, section: 'more' },
  }) as const;

export type MatchingNode = NodeOf<ReturnType<typeof matchingFields>>;

export const referenceOf = ({ references }: MatchingNode): string | undefined => references?.node;

/** What the table that it looks in is called. */
export const referenceName = ({ references: { node, table } = {} }: Partial<MatchingNode>): string | undefined =>
  node && table ? matchesName(node) : node;

export function matchingProblems({ columns = [], references }: MatchingNode): Problem[] {
  if (!references) return [];
  const theirs = references.columns?.length ?? 0;
  if (!references.node) return [{ field: 'references', cause: 'It names no node to look in.', remedy: 'Choose one.' }];
  if (columns.length === 0 || theirs === columns.length) return [];
  const cause = `Its key has ${counted(columns.length, 'column')}, but it names ${theirs} of ${references.node}.`;
  return [{ field: 'references', cause, remedy: 'Name one there for each column of the key.' }];
}

export interface Matching {
  key: Column[];
  theirKey: Column[];
  /** Each key as it is compared. */
  ours: Sql[];
  theirs: Sql[];
  /** "ID must be found in PEOPLE (NO)". */
  requirement: string;
  /** One row for each of their filled keys, as `key0, key1, ...`, with `matches` and these aggregates. */
  grouped(aggregates: readonly Sql[]): Sql;
  /** Joins our rows to those. */
  on: Sql;
}

const namesOf = (columns: Column[]): string => listed(columns.map(({ name }) => name));

/** Unlike other lists of columns, a key may name one twice, since it pairs them by place. */
const columnsIn = (place: string, { columns }: Rows, names: readonly string[] = []): Promise<Column[]> =>
  locate({ field: place }, () => names.map((name) => findColumn(columns, name)));

export async function matchingOf(node: MatchingNode, rows: Rows, parent: Rows): Promise<Matching> {
  const [key, theirKey] = [
    await columnsIn('columns', rows, node.columns),
    await columnsIn('references', parent, node.references?.columns),
  ];
  const [ours, theirs] = [await comparedCells(keyOf(node), key), await comparedCells(keyOf(node), theirKey)];
  const names = theirs.map((_, i) => sql.raw(`key${i}`));
  const keys = theirs.map((cell, i) => sql`${cell} AS ${names[i] ?? null}`);
  return {
    key,
    theirKey,
    ours,
    theirs,
    requirement: `${namesOf(key)} must be found in ${referenceName(node)} (${namesOf(theirKey)})`,
    grouped: (aggregates) => sql`
      SELECT ${sql.join([...names, sql`count(*) AS matches`, ...aggregates])}
      FROM (SELECT *, ${sql.join(keys)} FROM (${parent.query}) WHERE NOT ${hasNullPart(theirKey)}) GROUP BY ${sql.join(names)}`,
    on: allEqual(ours, names),
  };
}
