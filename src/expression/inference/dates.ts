import { sql, type Sql } from '../../database/sql';
import { dateInFormat, ISO_FORMAT, PLAIN_FORMATS, readableFormat } from '../formats/date-reader';
import { DATE_SHAPE } from './census';
import { survey, type SurveyedTable } from './survey';

export interface DateFinding {
  format: string;
  /** How many cells are dates when the column is read that way. */
  dates: number;
  /** As many cells speak for day-first as for month-first, and it makes a difference. */
  isAmbiguous: boolean;
}

const [DAY_FIRST, MONTH_FIRST] = ['DD/MM/RRRR', 'MM/DD/RRRR'];
const SPELLINGS = [...PLAIN_FORMATS, 'YYYYMMDD'];
/** The day's part of a cell. Without the time, few values are left to read. */
const TIME = String.raw`(?:T|,?[\s\pZ]+)\d\d?:\d\d.*`;

interface Tally {
  /** One of SPELLINGS, or what day-first and month-first make of the cell. */
  reading: string | null;
  cells: number;
  example: string;
}

function tallyQuery(cells: Sql): Sql {
  const read = (format: string): Sql => dateInFormat(sql`d`, readableFormat(format), 'column');
  const plain = SPELLINGS.map((format) => sql`WHEN ${read(format)} IS NOT NULL THEN ${format}`);
  return sql`SELECT i, CASE ${sql.join(plain, ' ')} WHEN by_day = by_month THEN 'same' WHEN by_day <> by_month THEN 'either'
      WHEN by_day IS NOT NULL THEN 'day' WHEN by_month IS NOT NULL THEN 'month' END AS reading,
      sum(cells)::DOUBLE AS cells, max(example) AS example
    FROM (SELECT *, ${read(DAY_FIRST)} AS by_day, ${read(MONTH_FIRST)} AS by_month FROM (
      SELECT i, CASE WHEN contains(v, ':') THEN regexp_replace(v, ${TIME}, '') ELSE v END AS d, count(*) AS cells, max(v) AS example
      FROM ${cells} WHERE regexp_full_match(v, ${DATE_SHAPE}) GROUP BY ALL)) GROUP BY ALL`;
}

/** `format` with the separator, the year's width and the time that `example` has. */
function spelledLike(format: string, example: string): string {
  const [, day = '', joiner, seconds] = /^(.*?)(?:([T ])\d\d?:\d\d(:\d\d)?.*)?$/s.exec(example.trim()) ?? [];
  const separator = /[-/. ]/.exec(day)?.[0] ?? '';
  const spelled = format.includes(',') || separator === '' ? format : format.replaceAll(/[-/]/g, separator);
  const time = joiner === undefined ? '' : `${joiner === 'T' ? '"T"' : ' '}HH24:MI${seconds ? ':SS' : ''}`;
  return spelled.replace('RRRR', /\d{4}$/.test(day) ? 'YYYY' : 'RR') + time;
}

/** Works out how each column spells its dates, whether or not most of its cells are dates. */
export function datesOf(table: SurveyedTable): (index: number) => Promise<DateFinding> {
  const tallies = survey<Tally>(table, tallyQuery);
  return async (index) => {
    const found = (await tallies(index)).toSorted((a, b) => b.cells - a.cells || a.example.localeCompare(b.example));
    const of = (readings: string[]): Tally[] =>
      found.filter(({ reading }) => reading !== null && readings.includes(reading));
    const count = (...readings: string[]): number => of(readings).reduce((cells, tally) => cells + tally.cells, 0);
    const order = count('month') > count('day') ? 'month' : 'day';
    const ordered = [order, 'either', 'same'];
    const [plain] = of(SPELLINGS);
    if (count(...ordered) === 0 || count(...ordered) < count(...SPELLINGS)) {
      const format = plain?.reading ? spelledLike(plain.reading, plain.example) : ISO_FORMAT;
      return { format, dates: count(...SPELLINGS), isAmbiguous: false };
    }
    return {
      format: spelledLike(order === 'day' ? DAY_FIRST : MONTH_FIRST, of(ordered)[0]?.example ?? ''),
      dates: count(...ordered, ...SPELLINGS),
      isAmbiguous: count('day') === count('month') && count('either', 'day') > 0,
    };
  };
}
