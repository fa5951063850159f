import { sql, type Sql } from '../database/sql';
import { SluiceError } from '../errors/sluice-error';
import { withoutMarkers } from './cells';
import {
  findColumn,
  type Column,
  type ColumnKind,
  type ColumnType,
  type DateReading,
  type DecimalMark,
  type NumberStyle,
  PLAIN_NUMBERS,
} from './column';
import { ISO_FORMAT, readableFormat } from './formats/date-reader';
import { censusesOf, MARKED, NUMBERS, signsOf } from './inference/census';
import { datesOf } from './inference/dates';
import { marksOf, type MarkFinding } from './inference/marks';
import { once, type SurveyedTable } from './inference/survey';

type Rows = Omit<SurveyedTable, 'cells'>;

interface Settings {
  decimalMark?: DecimalMark;
  /** Those with true numbers, which have a point unless `decimalMark` is set. */
  decimalColumns?: readonly string[];
  nullMarkers?: readonly string[];
  delimiter?: string;
}

interface Given {
  name: string;
  cell: Sql;
  type?: ColumnType;
}

function declaredType(name: string, spelled: string): ColumnType {
  const [, kind, format] = /^\s*(text|number|date)\s*(?::\s*(.*?))?\s*$/is.exec(spelled) ?? [];
  const lower = kind?.toLowerCase();
  if ((lower === 'text' || lower === 'number') && format === undefined) return { kind: lower };
  if (lower === 'date' && format) {
    readableFormat(format);
    return { kind: 'date', format };
  }
  throw new SluiceError({
    cause: `"${spelled}" is not a type that the column "${name}" can have.`,
    remedy: 'Use text, number, or date with its format, such as date:DD/MM/YYYY.',
  });
}

const unknownMark = (name: string): SluiceError =>
  new SluiceError({
    cause: `The column "${name}" holds numbers like 1.234 or 1,234, and no cell of the file shows which sign is the decimal mark.`,
    remedy: 'Set the decimal mark (decimalMark) in the source to "." or ",".',
  });

const ambiguousOrder = (name: string): SluiceError =>
  new SluiceError({
    cause: `The dates in the column "${name}" could be day-first or month-first.`,
    remedy: "Set the column's type in the source to date:DD/MM/YYYY or date:MM/DD/YYYY.",
  });

function columnsOf(
  { db, rows, commaFree, isOneOfMany }: Rows,
  given: readonly Given[],
  { decimalMark, decimalColumns, nullMarkers = [], delimiter }: Settings,
): Column[] {
  const table: SurveyedTable = {
    db,
    rows,
    commaFree,
    isOneOfMany,
    cells: given.map(({ cell }) => withoutMarkers({ cell, nullMarkers })),
  };
  const [census, dates] = [censusesOf(table), datesOf(table)];
  const [foundMarks, signs] = [marksOf(table, census, delimiter), signsOf(table, census)];
  const marks = (index: number): Promise<MarkFinding> => {
    const mark = decimalMark ?? (decimalColumns?.includes(given[index]!.name) ? '.' : undefined);
    return mark ? Promise.resolve({ mark, isAmbiguous: false }) : foundMarks(index);
  };

  const infer = async (index: number): Promise<ColumnType> => {
    const own = await census.of(index);
    const isMost = (cells: number): boolean => cells * 2 > own.filled;
    if (isMost(own.count('date', 'compact date'))) {
      const { format, dates: count, isAmbiguous } = await dates(index);
      if (isMost(count)) return { kind: 'date', format, ...(isAmbiguous && { doubt: 'day-or-month' }) };
    }
    if (own.isCode || !isMost(own.count(...NUMBERS))) return { kind: 'text' };
    if (own.count(...MARKED) === 0) return { kind: 'number' };
    const { mark, isAmbiguous } = await marks(index);
    if (!isMost(own.count(...NUMBERS) - own.count(mark === '.' ? 'comma' : 'point'))) return { kind: 'text' };
    return { kind: 'number', ...(isAmbiguous && { doubt: 'decimal-mark' }) };
  };

  return given.map(({ name, cell, type }, index) => ({
    name,
    cell,
    nullMarkers,
    isDeclared: type !== undefined,
    type: type ? () => Promise.resolve(type) : once(() => infer(index)),
    async numberStyle(assumedMark): Promise<NumberStyle> {
      const found = await marks(index);
      const mark = found.isAmbiguous ? assumedMark : found.mark;
      if (!mark) throw unknownMark(name);
      return { mark, ...(await signs(index)) };
    },
    async dateReading(): Promise<DateReading> {
      if (type?.format) return { format: type.format, declared: true };
      const { format, isAmbiguous } = await dates(index);
      if (isAmbiguous) throw ambiguousOrder(name);
      return { format, declared: false };
    },
  }));
}

/** The columns of a source, whose `rows` query calls them c0, c1, ... Nothing is read until something asks. */
export function describeColumns(
  source: Rows & Settings & { headers: readonly string[]; types?: Record<string, string> },
): Column[] {
  const given = source.headers.map((name, index): Given => ({ name, cell: sql.raw(`c${index}`) }));
  for (const [name, type] of Object.entries(source.types ?? {}))
    findColumn(given, name).type = declaredType(name, type);
  return columnsOf(source, given, source);
}

interface Computed extends Rows {
  name: string;
  cell: Sql;
  kind?: ColumnKind;
  origin?: Column;
  /** Its cells are those of `origin`, untouched. */
  isCopy?: boolean;
}

/**
 * A column that a node made. Its numbers have a point and its dates are ISO; the type of text is worked out from its
 * cells. Text that was taken from `origin` keeps that column's way of writing both, but may have lost or gained signs.
 */
export function computedColumn(made: Computed): Column {
  const { name, cell, kind = 'text', origin, isCopy } = made;
  const type = { text: undefined, number: { kind }, date: { kind, format: ISO_FORMAT } }[kind];
  const [column] = columnsOf(made, [{ name, cell, type }], type ? {} : { nullMarkers: origin?.nullMarkers });
  if (!column) throw new Error('one column was asked for');
  if (!origin) return type ? { ...column, numberStyle: () => Promise.resolve(PLAIN_NUMBERS) } : column;
  const dateReading = async (): Promise<DateReading> =>
    ((await origin.type()).kind === 'date' ? origin : column).dateReading();
  const numberStyle: Column['numberStyle'] = async (assumedMark) => {
    const style = await origin.numberStyle(assumedMark);
    return isCopy ? style : { ...(await column.numberStyle(style.mark)), mark: style.mark };
  };
  return { ...column, numberStyle, dateReading };
}
