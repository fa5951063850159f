// Columns of one name in several files become one column, which has one way of writing its numbers and dates.
import { type Sql, sql } from '../database/sql';
import { SluiceError } from '../errors/sluice-error';
import { asNumber } from './cells';
import type { Column, ColumnType, DateReading, NumberStyle } from './column';
import { textOf } from './emit/terms';
import { dateOfColumn, dayAndMonthOrders, ISO_FORMAT } from './formats/date-reader';
import { otherMark } from './formats/number-reader';

/** A column in one of the files. */
export interface Spelled {
  /** The file, or the node that it comes through. */
  label: string;
  column: Column;
  /** Whether any of its cells has a decimal mark, a sign or the shape of a date that is not ISO. */
  hasSpelling: boolean;
}

/** A cell without these reads the same in every file. */
export const SPELLING = String.raw`\d[.,]\d|\d ?%|\p{Sc}|\d-$|^\s*(\d\d?[-/. ]|\d{4}[/.]|\d{8}\s*$|[A-Za-z]{3,9}\.? \d)`;

export interface Spelling {
  /** What the one column is known to have, beyond what its cells show. */
  type?: ColumnType;
  numberStyle?: NumberStyle;
  dateReading?: DateReading;
  /** For each part whose cells must be written anew: its new cell. */
  cells: Map<Spelled, Sql>;
}

type Typed = Spelled & { type: ColumnType };

function refuseAmbiguous({ label, column }: Spelled, what: string, setting: string): never {
  throw new SluiceError({
    cause: `In ${label}, the ${what} of "${column.name}" can be read in two ways, and the other files do not settle which.`,
    remedy: `Read it with a source of its own, set ${setting} there, and combine the sources.`,
  });
}

/** The digits stay as they are, and so does a percent or currency sign. */
function withPoint({ cell }: Column, style: NumberStyle): Sql {
  const ungrouped = sql`regexp_replace(${cell}, ${String.raw`[${otherMark(style.mark)}\pZ'’]`}, '', 'g')`;
  const text = sql`replace(${ungrouped}, ',', '.')`;
  const signed = style.trailingMinus
    ? sql`CASE WHEN ends_with(${text}, '-') THEN '-' || replace(${text}, '-', '') ELSE ${text} END`
    : text;
  return sql`CASE WHEN ${asNumber(cell, style)} IS NULL THEN ${cell} ELSE ${signed} END`;
}

async function numberSpelling(parts: Typed[]): Promise<Spelling> {
  const settled = parts.filter(({ type }) => type.kind === 'number' && !type.doubt);
  const marks = new Set(await Promise.all(settled.map(async ({ column }) => (await column.numberStyle()).mark)));
  const [mark, other] = marks;
  const open = parts.find(({ type }) => type.doubt);
  if (!mark) return { type: open?.type, cells: new Map() };
  if (open && other) refuseAmbiguous(open, 'numbers', 'the decimal mark (decimalMark)');
  const styles = await Promise.all(parts.map(({ column }) => column.numberStyle(mark)));
  // Amounts in two currencies are not numbers of one kind.
  const [unit, otherUnit] = new Set(styles.flatMap((style) => style.unit ?? []));
  const signs = { unit: otherUnit ? undefined : unit, trailingMinus: styles.some((style) => style.trailingMinus) };
  const cells = new Map(other ? parts.map((part, i) => [part, withPoint(part.column, styles[i]!)]) : []);
  return { type: { kind: 'number' }, numberStyle: { ...signs, mark: other ? '.' : mark }, cells };
}

const dayOf = (format: string): string => format.replace(/(\s|"T")HH.*/, '');

async function dateSpelling(parts: Typed[]): Promise<Spelling> {
  const [open, settled] = [parts.filter(({ type }) => type.doubt), parts.filter(({ type }) => !type.doubt)];
  if (settled.length === 0) return { type: open[0]?.type, cells: new Map() };
  const readings = new Map(
    await Promise.all(settled.map(async (part) => [part, await part.column.dateReading()] as const)),
  );
  const [order, other] = new Set(
    [...readings.values()].flatMap(({ format }) => /^(DD(?=\W?MM)|MM(?=\W?DD))/.exec(format)?.[0] ?? []),
  );
  for (const part of open) {
    if (!order || other) refuseAmbiguous(part, 'dates', "the column's type");
    const { dayFirst, monthFirst } = dayAndMonthOrders(part.type.format ?? '');
    readings.set(part, { format: order === 'DD' ? dayFirst : monthFirst, declared: false });
  }
  const all = [...readings.values()];
  const isSame = new Set(all.map(({ format }) => dayOf(format))).size === 1;
  const dateReading = isSame
    ? { format: all[0]!.format, declared: all.every((one) => one.declared && one.format === all[0]!.format) }
    : { format: ISO_FORMAT, declared: false };
  const inIso = ({ cell }: Column, reading: DateReading): Sql =>
    sql`coalesce(${textOf({ kind: 'date', sql: dateOfColumn(cell, reading), faults: [] })}, ${cell})`;
  const respelled = isSame ? [] : [...readings].filter(([, { format }]) => dayOf(format) !== ISO_FORMAT);
  return {
    type: { kind: 'date', format: dateReading.format },
    dateReading,
    cells: new Map(respelled.map(([part, reading]) => [part, inIso(part.column, reading)])),
  };
}

export async function spellingOf(parts: readonly Spelled[]): Promise<Spelling> {
  if (!parts.some(({ hasSpelling, column }) => hasSpelling || column.isDeclared)) return { cells: new Map() };
  const typed = await Promise.all(parts.map(async (part) => Object.assign(part, { type: await part.column.type() })));
  if (typed.some(({ type, column }) => column.isDeclared && type.kind === 'text'))
    return { type: { kind: 'text' }, cells: new Map() };
  const dates = typed.filter(({ type }) => type.kind === 'date');
  if (dates.length > 0) return dateSpelling(dates);
  const marked = typed.filter(({ hasSpelling }) => hasSpelling);
  if (marked.some(({ type }) => type.kind === 'number')) return numberSpelling(marked);
  return { type: typed.find(({ column }) => column.isDeclared)?.type, cells: new Map() };
}

/** `made` is the one column, as its cells and the first file make it. */
export function spelledAs(made: Column, { type, numberStyle, dateReading }: Spelling, isDeclared: boolean): Column {
  return {
    ...made,
    isDeclared,
    async type() {
      const found = isDeclared && type ? type : await made.type();
      return found.kind === type?.kind ? type : found;
    },
    ...(numberStyle && { numberStyle: async () => numberStyle }),
    ...(dateReading && { dateReading: async () => dateReading }),
  };
}
