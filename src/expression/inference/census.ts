import { sql, type Sql } from '../../database/sql';
import { isBlank } from '../cells';
import { MONTHS } from '../formats/date-format';
import { numberPattern, SPACE } from '../formats/number-reader';
import { survey, type Cells } from './survey';

/**
 * What a filled cell looks like. `point` and `comma` are numbers under that decimal mark alone; `point?` and `comma?`
 * are the likes of 1.234 and 1,234, which both marks read; `whole` has neither sign in it.
 */
export type Shape =
  | 'digits'
  | 'zero-led'
  | 'compact date'
  | 'whole'
  | 'point'
  | 'comma'
  | 'point?'
  | 'comma?'
  | 'date'
  | 'text';

export interface Census {
  count(...shapes: Shape[]): number;
  filled: number;
  /** Whether all cells of nothing but digits have one length. */
  hasOneLength: boolean;
}

export const DIGITS: Shape[] = ['digits', 'zero-led', 'compact date'];
export const MARKED: Shape[] = ['point', 'comma', 'point?', 'comma?'];
export const NUMBERS: Shape[] = ['digits', 'compact date', 'whole', ...MARKED];

/** Eight digits that are more likely a day than an id. */
const COMPACT_DATE = String.raw`(?:1[89]|2[01])\d\d[01]\d[0-3]\d|99991231`;

const MONTH = `(?:${MONTHS.map((name) => name.slice(0, 3)).join('|')})[a-z]*`;
const DATE_STARTS = [
  String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?`,
  String.raw`\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?`,
  // Not a version number such as 1.2.10.
  String.raw`\d\d?\. ?\d\d?\. ?\d{4}|\d\d\.\d\d\.\d\d`,
  String.raw`\d\d?(?:st|nd|rd|th)?[-/. ]*${MONTH}[-/., ]*\d\d(?:\d\d)?`,
  String.raw`${MONTH}[-/. ]*\d\d?(?:st|nd|rd|th)?[-/., ]+\d{4}`,
  COMPACT_DATE,
];
export const DATE_SHAPE = String.raw`(?i)${SPACE}*(?:${DATE_STARTS.join('|')})(?:[T,\s\pZ].*)?`;

const is = (pattern: string): Sql => sql`regexp_full_match(v, ${pattern})`;
const spaced = (pattern: string): Sql => is(`${SPACE}*(?:${pattern})${SPACE}*`);

function shapeOfCell(): Sql {
  const [byPoint, byComma] = [is(numberPattern('.')), is(numberPattern(','))];
  return sql`CASE
    WHEN v >= 'A' AND v < '{' THEN CASE WHEN ${is(DATE_SHAPE)} THEN 'date' ELSE 'text' END
    WHEN ${spaced(String.raw`\d+`)} THEN CASE WHEN v < '1' AND ${spaced(String.raw`0\d+`)} THEN 'zero-led'
      WHEN strlen(v) >= 8 AND ${spaced(COMPACT_DATE)} THEN 'compact date' ELSE 'digits' END
    WHEN ${is(String.raw`-?\d+\.\d\d?`)} THEN 'point'
    WHEN ${byPoint} THEN CASE WHEN NOT ${byComma} THEN 'point' WHEN contains(v, '.') THEN 'point?'
      WHEN contains(v, ',') THEN 'comma?' ELSE 'whole' END
    WHEN ${byComma} THEN 'comma'
    WHEN ${is(DATE_SHAPE)} THEN 'date'
    WHEN NOT ${isBlank(sql`v`)} THEN 'text' END`;
}

interface Tally {
  shape: Shape | null;
  cells: number;
  shortest: number;
  longest: number;
}

/** Counts each column's cells by shape. With `only`, just the cells `v` for which it holds. */
export function censusOf(table: Cells, only: Sql = sql`TRUE`): (index: number) => Promise<Census> {
  const tallies = survey<Tally>(
    table,
    (cells) => sql`SELECT i, ${shapeOfCell()} AS shape, count(*)::DOUBLE AS cells,
      min(strlen(v))::DOUBLE AS shortest, max(strlen(v))::DOUBLE AS longest FROM ${cells} WHERE ${only} GROUP BY ALL`,
  );
  return async (index) => {
    const found = (await tallies(index)).filter((tally) => tally.shape !== null);
    const of = (shapes: Shape[]): Tally[] => found.filter((tally) => shapes.some((shape) => shape === tally.shape));
    const total = (some: Tally[]): number => some.reduce((cells, tally) => cells + tally.cells, 0);
    const lengths = new Set(of(DIGITS).flatMap((tally) => [tally.shortest, tally.longest]));
    return { count: (...shapes) => total(of(shapes)), filled: total(found), hasOneLength: lengths.size === 1 };
  };
}
