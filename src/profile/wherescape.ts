import { sameName } from '../expression/column';
import { MB } from '../files/limits';
import { average, percentage } from './figures';
import { isUnique } from './table';
import type { ColumnProfile, Relationship, TableProfile, Tally } from './types';

const TOP = 10;

/** A metric that does not apply to a subject gives undefined. */
export type Metric<Subject> = [
  name: string,
  description: string,
  of: (subject: Subject) => string | number | Tally[] | undefined,
];

export const TABLE_METRICS: Metric<TableProfile>[] = [
  ['Rowcount', 'The readable rows', ({ rows }) => rows],
  ['Space used in MB', "The file's size", ({ bytes }) => average(bytes, MB)],
  [
    'Average row length',
    "The characters in a row's values",
    ({ columns, rows }) =>
      average(
        columns.reduce((sum, { lengths }) => sum + (lengths?.total ?? 0), 0),
        rows,
      ),
  ],
];

const ofText =
  (of: (lengths: NonNullable<ColumnProfile['lengths']>, filled: number) => string | number) =>
  ({ type, lengths, filled }: ColumnProfile): string | number | undefined =>
    type.kind === 'text' && lengths ? of(lengths, filled) : undefined;

export const COLUMN_METRICS: Metric<ColumnProfile>[] = [
  ['Inferred data type', 'The type of over half of the values', ({ sqlType }) => sqlType],
  ['Distinct value count', 'The different values, without NULL', ({ distinct }) => distinct],
  ['Is unique', 'Whether there are values, and none of them twice', (column) => (isUnique(column) ? 'True' : 'False')],
  ['Null count', 'The empty cells', ({ empty }) => empty],
  ['Null %', 'The empty cells, of the rows', ({ empty, filled }) => percentage(empty, empty + filled)],
  ['Populated count', 'The filled cells', ({ filled }) => filled],
  ['Populated %', 'The filled cells, of the rows', ({ empty, filled }) => percentage(filled, empty + filled)],
  ['Min value', "The first value in the order of the column's type", ({ min }) => min],
  ['Max value', "The last value in the order of the column's type", ({ max }) => max],
  ['Top 10 most frequent values', 'The commonest values, with their rows', ({ commonest }) => commonest.slice(0, TOP)],
  ['Top 10 least frequent values', 'The rarest values, with their rows', ({ rarest }) => rarest],
  ['Min character count', 'The length of the shortest text', ofText(({ min }) => min)],
  ['Max character count', 'The length of the longest text', ofText(({ max }) => max)],
  ['Avg character count', 'The average length of the texts', ofText(({ total }, filled) => average(total, filled))],
  ['Max trimmed length', 'The longest length without white space at the ends', ofText(({ maxTrimmed }) => maxTrimmed)],
  ['Sum value', 'The sum of the numbers', ({ sum }) => sum],
  ['Avg value', 'The average of the numbers', (column) => column.average],
];

export const RELATIONSHIP_METRICS: Metric<Relationship>[] = [
  ['In use %', "The parent's keys that the child uses", ({ usedKeys, keys }) => percentage(usedKeys, keys)],
  [
    'Referentially invalid values %',
    "The child's filled cells that the parent lacks",
    ({ invalid, filled }) => percentage(invalid, filled),
  ],
  ['Top 10 used PKs', "The parent's most used keys, with the child's rows", ({ used }) => used],
  ['Top 10 unused PKs', "The parent's keys that the child does not use", ({ unused }) => unused],
  ['Top 10 invalid FKs', "The child's commonest values that the parent lacks", ({ invalidValues }) => invalidValues],
];

function listOf<Subject>(metrics: Metric<Subject>[], subjects: (readonly [place: object, Subject])[]): object[] {
  return metrics.map(([name, description, of]) => ({
    name,
    description,
    type: name.startsWith('Top 10') ? 'pair_value' : 'single_value',
    metric_values: subjects.flatMap(([place, subject]): object | [] => {
      const found = of(subject);
      if (found === undefined) return [];
      if (typeof found !== 'object') return { ...place, value: String(found) };
      return { ...place, key: found.map(({ value }) => value), value: found.map(({ rows }) => String(rows)) };
    }),
  }));
}

/** The JSON that WhereScape 3D expects of a profiling script. `column` narrows it to the columns of that name. */
export function wherescapeJson(
  tables: readonly TableProfile[],
  relationships: readonly Relationship[],
  column?: string,
): string {
  const placeOf = ({ schema, name }: TableProfile): object => ({ schema, table: name });
  const endsOf = ({ parent, child }: Relationship): object => ({
    pk_schema: parent.schema,
    pk_table: parent.table,
    pk_column: parent.column,
    fk_schema: child.schema,
    fk_table: child.table,
    fk_column: child.column,
  });
  const columns = tables.flatMap((table) =>
    table.columns
      .filter(({ name }) => !column || sameName(name, column))
      .map((own) => [{ ...placeOf(table), column: own.name }, own] as const),
  );
  const document = {
    table_metrics: listOf(
      TABLE_METRICS,
      tables.map((table) => [placeOf(table), table]),
    ),
    column_metrics: listOf(COLUMN_METRICS, columns),
    relationship_metrics: listOf(
      RELATIONSHIP_METRICS,
      relationships.map((found) => [endsOf(found), found]),
    ),
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
