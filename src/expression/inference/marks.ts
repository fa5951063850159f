import { type Sql, sql } from '../../database/sql';
import type { DecimalMark } from '../column';
import { type Censuses, censusesOf, MARKED, NUMBERS } from './census';
import { once, survey, type SurveyedTable } from './survey';

/** In doubt, `mark` is only the likelier one. */
export interface MarkFinding {
  mark: DecimalMark;
  isAmbiguous: boolean;
}

interface Marks {
  points: boolean | null;
  commas: boolean | null;
}

const hasPlainPoint = (cell: Sql): Sql => sql`regexp_full_match(${cell}, '-?\d+\.(\d\d?|\d{4,})')`;

const marksQuery = (cells: Sql): Sql =>
  sql`SELECT i, bool_or(contains(v, '.')) AS points, bool_or(contains(v, ',')) AS commas FROM ${cells} GROUP BY i`;

const insideTextQuery = (cells: Sql): Sql => sql`
  SELECT i, count(*) FILTER (regexp_matches(v, '\d\.\d\d?([^\d.,]|$)'))::DOUBLE AS points,
    count(*) FILTER (regexp_matches(v, '\d,\d\d?([^\d.,]|$)'))::DOUBLE AS commas FROM ${cells} GROUP BY i`;

const SAMPLE_ROWS = 5000;
/** In a file with commas, one "12,34" among more than this many of "1,234" is a slip. */
const GROUPED_PER_SLIP = 20;

const majority = (points: number, commas: number): DecimalMark | undefined => {
  if (points === commas) return undefined;
  return points > commas ? '.' : ',';
};

/** Works out each column's decimal mark: from its own cells, else from the file's, else from the file's separator. */
export function marksOf(
  table: SurveyedTable,
  census: Censuses,
  delimiter = ',',
): (index: number) => Promise<MarkFinding> {
  const marks = survey<Marks>(table, marksQuery);
  const markOfFile = (rows?: Sql): (() => Promise<DecimalMark | undefined>) =>
    once(async () => {
      const { of } = rows ? censusesOf({ ...table, rows }) : census;
      const all = await Promise.all(table.cells.map((_, index) => of(index)));
      // Among words, the likes of 192.168.100.200 or "1,2" say nothing about numbers.
      const numeric = all.filter((each) => each.count(...NUMBERS) * 2 >= each.filled);
      const votes = (shape: 'point' | 'comma'): number => numeric.reduce((sum, each) => sum + each.count(shape), 0);
      return majority(votes('point'), votes('comma'));
    });
  const ofFile = markOfFile();
  const ofSample = markOfFile(sql`SELECT * FROM (${table.rows}) LIMIT ${SAMPLE_ROWS}`);
  const usual: DecimalMark = delimiter === ';' ? ',' : '.';

  // These queries stop at the first find but serve one column, so a wide table is better off with shared ones.
  const isNarrow = table.cells.length < 100 && !table.isOneOfMany;
  const hasCell = async (index: number, test: (cell: Sql) => Sql): Promise<boolean> => {
    const found = sql`SELECT 1 AS found FROM (${table.rows}) WHERE ${test(table.cells[index]!)} LIMIT 1`;
    return (await table.db().rows(found)).length > 0;
  };
  const marksIn = async (index: number): Promise<Partial<Marks>> =>
    isNarrow && table.commaFree?.[index]
      ? { points: await hasCell(index, (cell) => sql`contains(${cell}, '.')`) }
      : ((await marks(index))[0] ?? {});

  const insideText = survey<{ points: number; commas: number }>(table, insideTextQuery);

  // Where no cell has a mark, it matters only to a value that a correction brings in.
  const unneeded = async (): Promise<MarkFinding> => ({
    mark: delimiter === ',' ? '.' : ((await ofSample()) ?? '.'),
    isAmbiguous: false,
  });

  const find = async (index: number): Promise<MarkFinding> => {
    if (census.isTaken(index) && (await census.of(index)).count(...MARKED, 'date', 'text') === 0) return unneeded();
    const { points, commas } = await marksIn(index);
    if (!points && !commas) return unneeded();
    if (!commas && isNarrow && (await hasCell(index, hasPlainPoint))) return { mark: '.', isAmbiguous: false };

    const own = await census.of(index);
    if (own.count(...MARKED) === 0) {
      // The likes of "199,50 EUR", from which a rule may cut the number.
      const [inside] = await insideText(index);
      const mark = inside && majority(inside.points, inside.commas);
      return mark ? { mark, isAmbiguous: false } : unneeded();
    }
    const isSlip = delimiter === ',' && own.count('comma?') > GROUPED_PER_SLIP * own.count('comma');
    const settled =
      isSlip && own.count('comma') > 0 ? '.' : (majority(own.count('point'), own.count('comma')) ?? (await ofFile()));
    if (settled) return { mark: settled, isAmbiguous: false };
    const unclear = delimiter === ';' ? own.count('point?', 'comma?') : own.count('comma?');
    return { mark: usual, isAmbiguous: delimiter !== ',' && unclear > 0 };
  };
  const findings = table.cells.map((_, index) => once(() => find(index)));
  return (index) => findings[index]?.() ?? find(index);
}
