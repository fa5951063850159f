import { locate, SluiceError } from '../../../errors/sluice-error';
import type { DateFormat } from '../../../expression/formats/date-format';
import { ISO_FORMAT, PLAIN_FORMATS, readableFormat } from '../../../expression/formats/date-reader';
import type { Mend } from '../define';
import type { Values } from '../service';
import { type DateReader, dateReader, type Moment } from './date-reader';
import { type DateWriter, dateWriter } from './date-writer';

const ORDERS: Record<string, string> = { dmy: 'DD/MM/RRRR', mdy: 'MM/DD/RRRR', ymd: 'RRRR/MM/DD' };
const LETTERS: Record<string, string> = { YYYY: 'y', RRRR: 'y', MM: 'm', DD: 'd' };
/** Days that a format without a part, or with FM between digits that touch, cannot tell from others. */
const TELLING_DAYS = ['1901-11-01', '2101-01-11', '2024-12-31'];

const looseReader = (format: string): DateReader => dateReader(readableFormat(format), 'column');
const has = ({ parts }: DateFormat, element: RegExp): boolean => parts.some((part) => element.test(part.element ?? ''));
const hasTime = ({ date, fraction }: Moment): boolean => fraction !== '' || date.getTime() % 86_400_000 !== 0;

function isoWriter(): DateWriter {
  const writeDay = dateWriter(readableFormat(ISO_FORMAT));
  const writeTime = dateWriter(readableFormat(`${ISO_FORMAT} HH24:MI:SS`));
  return (moment) =>
    hasTime(moment) ? writeTime(moment) + (moment.fraction && `.${moment.fraction}`) : writeDay(moment);
}

/** Refuses a format whose dates could be taken for others. */
function faithfulFormat(text: string): DateFormat {
  const format = readableFormat(text);
  const [read, write] = [dateReader(format, 'exact'), dateWriter(format)];
  const survives = (day: string): boolean =>
    read(write({ date: new Date(day), fraction: '' }))?.date.getTime() === Date.parse(day);
  if (TELLING_DAYS.every(survives) && has(format, /^HH12/) === has(format, /^A/)) return format;
  throw new SluiceError({
    cause: `The format "${text}" would lose part of a date.`,
    remedy: 'Give it a day, a month and YYYY, as in DD/MM/YYYY, and either HH24 or HH with AM for any time.',
  });
}

/** A value that is in the wanted format already is taken at its word, unless that would be to guess its order. */
function ownReaders(format: DateFormat, order: string): DateReader[] {
  const own = format.parts.map(({ element = '' }) => LETTERS[element] ?? '').join('');
  return own.length < 3 || own === 'ymd' || own === order ? [dateReader(format, 'exact')] : [];
}

function firstOf(readers: DateReader[], text: string): Moment | undefined {
  for (const read of readers) {
    const moment = read(text);
    if (moment) return moment;
  }
  return undefined;
}

export async function dateMender({ format: wanted, order = '' }: Values): Promise<Mend> {
  const format = wanted ? await locate({ field: 'parameters' }, () => faithfulFormat(wanted)) : undefined;
  const write = format ? dateWriter(format) : isoWriter();
  const dropsTime = format !== undefined && !has(format, /^HH/);
  const plain = [...PLAIN_FORMATS, 'YYYYMMDD'].map(looseReader);
  const ordered = (order ? [order] : ['dmy', 'mdy']).map((name) => looseReader(ORDERS[name] ?? ''));
  // With the year first, 24-Mar-05 is in 2024.
  const sure = [...(format ? ownReaders(format, order) : []), ...(order === 'ymd' ? ordered : []), ...plain];

  return (text) => {
    const known = firstOf(sure, text);
    const [first, second] = known ? [known] : ordered.map((read) => read(text));
    if (first && second && first.date.getTime() !== second.date.getTime()) return { tag: 'AMBIGUOUS_DATE' };
    const moment = first ?? second;
    return moment && (dropsTime && hasTime(moment) ? { value: write(moment), tag: 'TIME_DROPPED' } : write(moment));
  };
}
