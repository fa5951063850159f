import { sql, type Sql } from '../../database/sql';
import { SPACE } from '../../patterns/pieces';
import { isBlank } from '../cells';
import type { NumberSigns } from '../column';
import { MONTHS } from '../formats/date-format';
import { magnitudePattern, numberPattern } from '../formats/number-reader';
import { ANY_UNIT, signedPattern } from '../formats/number-signs';
import { fitsSigns, signsAmong, type SignTally } from './signs';
import { survey, type SurveyedTable } from './survey';

/**
 * What a filled cell looks like. `point` and `comma` are numbers under that decimal mark alone; `point?` and `comma?`
 * are the likes of 1.234 and 1,234, which both marks read; `whole` has neither mark in it. A number with the column's
 * signs has the shape of its digits, and one with other signs is text.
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

interface Census {
  count(...shapes: Shape[]): number;
  filled: number;
  signs: NumberSigns;
  /** Whether its digits are codes of one length, which a leading zero gives away. */
  isCode: boolean;
}

const DIGITS: Shape[] = ['digits', 'zero-led', 'compact date'];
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

const SIGNED = signedPattern(`${magnitudePattern('.')}|${magnitudePattern(',')}`, ANY_UNIT, true);

const is = (pattern: string): Sql => sql`regexp_full_match(v, ${pattern})`;
const spaced = (pattern: string): Sql => is(`${SPACE}*(?:${pattern})${SPACE}*`);

function shapeOfCell(): Sql {
  const [byPoint, byComma] = [is(numberPattern('.')), is(numberPattern(','))];
  return sql`CASE
    WHEN v >= 'A' AND v < '{' THEN CASE WHEN ${is(DATE_SHAPE)} THEN 'date'
      WHEN contains(v, '$') THEN CASE WHEN ${is(SIGNED)} THEN 'signed' ELSE 'text' END ELSE 'text' END
    WHEN ${spaced(String.raw`\d+`)} THEN CASE WHEN v < '1' AND ${spaced(String.raw`0\d+`)} THEN 'zero-led'
      WHEN strlen(v) >= 8 AND ${spaced(COMPACT_DATE)} THEN 'compact date' ELSE 'digits' END
    WHEN ${is(String.raw`-?\d+\.\d\d?`)} THEN 'point'
    WHEN ${byPoint} THEN CASE WHEN NOT ${byComma} THEN 'point' WHEN contains(v, '.') THEN 'point?'
      WHEN contains(v, ',') THEN 'comma?' ELSE 'whole' END
    WHEN ${byComma} THEN 'comma'
    WHEN ${is(DATE_SHAPE)} THEN 'date'
    WHEN ${is(SIGNED)} THEN 'signed'
    WHEN NOT ${isBlank(sql`v`)} THEN 'text' END`;
}

/** Takes the signs off `v`, into `unit` and `minus`. A plus in their place keeps "$007" from looking like a code. */
const withSignsApart = (cells: Sql): Sql => sql`(SELECT i,
    CASE WHEN is_signed THEN '+' || regexp_replace(v, '^[^\d.,]+|\D+$', '', 'g') ELSE v END AS v,
    CASE WHEN is_signed THEN nullif(regexp_replace(v, '[^%\p{Sc}A-Z]+', '', 'g'), '') END AS unit,
    CASE WHEN contains(v, '-') THEN CASE WHEN regexp_matches(v, '^\D*-') THEN 'leading' WHEN is_signed THEN 'trailing' END END AS minus
  FROM (SELECT i, v, ${is(SIGNED)} AS is_signed FROM ${cells}))`;

interface Tally extends Omit<SignTally, 'hasMark'> {
  /** `signed` is left only until the signs are taken off. */
  shape: Shape | 'signed';
  length: number;
}

const LONGEST_CODE = 40;

const tallyQuery = (cells: Sql, ...details: Sql[]): Sql => sql`
  SELECT ${sql.join([sql`i`, ...details])}, ${shapeOfCell()} AS shape, least(strlen(v), ${LONGEST_CODE})::INTEGER AS length,
    count(*)::DOUBLE AS cells FROM ${cells} GROUP BY ALL`;

const signTallyQuery = (cells: Sql): Sql =>
  tallyQuery(withSignsApart(cells), sql`unit, minus, v IN ('0', '0.0', '0.00', '0,0', '0,00') AS "isZero"`);

const total = (tallies: readonly Tally[]): number => tallies.reduce((cells, tally) => cells + tally.cells, 0);
const shaped = (tallies: readonly Tally[], shapes: readonly Shape[]): Tally[] =>
  tallies.filter(({ shape }) => shapes.some((wanted) => wanted === shape));

/** A few codes may have lost or gained a digit. More of those than of leading zeros, and the zeros are the slips. */
function isCode(tallies: readonly Tally[]): boolean {
  const all = total(shaped(tallies, [...NUMBERS, 'zero-led']));
  return shaped(tallies, ['zero-led']).some(({ length, cells: zeroLed }) => {
    const alike = total(shaped(tallies, DIGITS).filter((tally) => tally.length === length));
    return all - alike <= zeroLed && alike > 2 * (all - alike);
  });
}

/** Counts each column's cells by shape. */
export interface Censuses {
  of: (index: number) => Promise<Census>;
  /** Where it is, a quicker look at the cells would only be one more. */
  isTaken: (index: number) => boolean;
}

export function censusesOf(table: SurveyedTable): Censuses {
  const taken = new Set<number>();
  const [tallies, signTallies] = [survey<Tally>(table, tallyQuery), survey<Tally>(table, signTallyQuery)];
  const of = async (index: number): Promise<Census> => {
    // Taking signs off doubles the work, so it is done only for a column that has some.
    const isSigned = (await tallies(index)).some(({ shape }) => shape === 'signed');
    // An empty cell has no shape.
    const found = (await (isSigned ? signTallies : tallies)(index)).filter(({ shape }) => shape);
    const marked = shaped(found, MARKED);
    const signs = signsAmong(shaped(found, NUMBERS).map((tally) => ({ ...tally, hasMark: marked.includes(tally) })));
    const read = found.map((tally): Tally => (fitsSigns(tally, signs) ? tally : { ...tally, shape: 'text' }));
    taken.add(index);
    return { count: (...shapes) => total(shaped(read, shapes)), filled: total(read), signs, isCode: isCode(read) };
  };
  return { of, isTaken: (index) => taken.has(index) };
}

const signedQuery = (cells: Sql): Sql =>
  sql`SELECT DISTINCT i FROM ${cells} WHERE CASE WHEN TRY_CAST(v AS DOUBLE) IS NULL THEN ${is(SIGNED)} END`;

/** Each column's signs. Most columns have none, which one quick look shows. */
export function signsOf(table: SurveyedTable, census: Censuses): (index: number) => Promise<NumberSigns> {
  const signed = survey(table, signedQuery);
  return async (index) =>
    census.isTaken(index) || (await signed(index)).length > 0 ? (await census.of(index)).signs : {};
}
