// Tables that are laid out for the eye: in fixed widths, or between rules as SAP and psql print them.
import type { Reading } from './chunks';
import type { StoredFile } from './disk';
import type { Grid, GridRecord } from './grid';
import { isFilled, isValue } from './header-rows';
import { textLines } from './text';

/** A header's line, and the rule under it. */
export interface Heading {
  header: string;
  rule: string;
}

export type Printed = { format: 'fixed'; widths: number[] } | ({ format: 'ruled'; bar: string } & Heading);

const RULE = /^(?=.*(---|===|───|═══))[\s|+:=\u2500-\u257F-]*$/;
/** sqlcmd's, when it is given a separator. It quotes no cell. */
const PARTED_RULE = /^(?=.*---)-+([,;\t])(-+\1)*-+$/;
/** What psql, sqlcmd, SQL*Plus and mysql print under a result. */
const ROW_COUNT = /^\s*(\(\d+ \p{L}[\p{L} ]*\)|\d+ rows? (selected\.|in set.*))\s*$/u;
const HEAD_LINES = 40;

const widthsBetween = (bounds: number[]): number[] => bounds.slice(1).map((bound, i) => bound - bounds[i]!);

function barOf({ header, rule }: Heading, lines: readonly string[]): string | undefined {
  const [, separator] = PARTED_RULE.exec(rule) ?? [];
  if (separator) {
    const lengths = (line: string): string =>
      line
        .split(separator)
        .map(({ length }) => length)
        .join();
    const isQuoted = lines.some((line) => `${separator}${line}`.includes(`${separator}"`));
    return lengths(header) === lengths(rule) && !isQuoted ? separator : undefined;
  }
  const [bar] = /[│║]/.exec(header) ?? /\|/.exec(header) ?? [];
  return bar && RULE.test(rule) && (/[^\s:=─═-]/.test(rule) || header.trimStart().startsWith(bar)) ? bar : undefined;
}

/** How the first lines are laid out, if a rule under the header says so. */
export function printedAs(lines: readonly string[]): (Printed & Heading) | undefined {
  for (const [index, rule] of lines.slice(0, HEAD_LINES).entries()) {
    const header = lines[index - 1] ?? '';
    if (RULE.test(header) || !isFilled(header)) continue;
    const bar = barOf({ header, rule }, lines);
    if (bar) return { format: 'ruled', bar, header, rule };
    if (!RULE.test(rule) || /[^\s=-]/.test(rule)) continue;
    const starts = [...rule.matchAll(/[-=]+/g)].map((run) => run.index);
    const isUnderlined = starts.slice(1).every((start) => header[start - 1] === ' ');
    if (isUnderlined && (starts.length > 1 || lines.some((line) => ROW_COUNT.test(line))))
      return { format: 'fixed', widths: widthsBetween([0, ...starts.slice(1), rule.trimEnd().length]), header, rule };
  }
  return undefined;
}

/** The widths of columns that blank stretches part in every line, from the line `first` on. */
export function likelyWidths(all: readonly string[]): { widths: number[]; first: number } | undefined {
  for (let first = 0; first < Math.min(6, all.length); first++) {
    const lines = all
      .slice(first, first + 200)
      .filter(isFilled)
      .map((line) => Array.from(line.trimEnd()));
    const isPadded = (line: string[]): boolean => /\S {2,}\S/.test(line.join(''));
    if (!isFilled(all[first]!) || lines.length < 2 || lines.filter(isPadded).length * 2 < lines.length) continue;
    const length = Math.max(...lines.map((line) => line.length));
    const ink = Array.from({ length }, (_, at) => (lines.some((line) => (line[at] ?? ' ') !== ' ') ? 'x' : ' ')).join(
      '',
    );
    // A stretch with no name over it is a second word of the column before.
    const runs = [...ink.matchAll(/x+/g)]
      .map(({ index, 0: { length: size } }) => ({ from: index, to: index + size }))
      .filter(({ from, to }, i) => i === 0 || isFilled(lines[0]!.slice(from, to).join('')));
    if (runs.length < 2 || !lines.slice(1).some((line) => line.length > runs.at(-1)!.from)) continue;
    // Numbers are set to the right, and so grow to the left.
    const growsLeft = ({ from, to }: (typeof runs)[number]): boolean =>
      lines.slice(1).every((line) => (line[to - 1] ?? ' ') !== ' ' && isValue(line.slice(from, to).join('')));
    const starts = runs.slice(1).map((run) => (growsLeft(run) ? ink.lastIndexOf('x', run.from - 1) + 2 : run.from));
    return { widths: widthsBetween([0, ...starts, length]), first };
  }
  return undefined;
}

/** A line's cells without their padding, and last what lies beyond them. */
export function cutAt(line: string, widths: readonly number[]): string[] {
  const letters = /[\uD800-\uDBFF]/.test(line) ? Array.from(line) : undefined;
  let at = 0;
  return [...widths, Infinity].map((width) => {
    const [from, to] = [at, (at += width)];
    return (letters?.slice(from, to).join('') ?? line.slice(from, to)).trim();
  });
}

type LineReader = (line: string) => GridRecord | 'frame';

function fixedReader(widths: number[]): LineReader {
  const length = widths.reduce((sum, width) => sum + width, 0);
  return (line) => {
    const cells = cutAt(line, widths);
    if (cells.pop() === '') return { cells };
    return { unreadable: `This line is longer than the ${length} characters of its columns: ${line}`, known: cells };
  };
}

function ruledReader({ header, bar }: Extract<Printed, { format: 'ruled' }>): LineReader {
  const isBoxed = header.trimStart().startsWith(bar);
  const inner = (cells: string[]): string[] =>
    isBoxed ? cells.slice(1, header.trimEnd().endsWith(bar) ? -1 : undefined) : cells;
  const bars = header.split('').flatMap((letter, at) => (letter === bar ? at : []));
  let [isBelowHeader, goesOn] = [false, false];
  return (line) => {
    // Each page repeats the header, under a heading of its own.
    const isHeader = line.trimEnd() === header.trimEnd();
    if (isHeader ? isBelowHeader : !isBelowHeader || (isBoxed && !line.includes(bar))) return 'frame';
    isBelowHeader = true;
    // A cell may hold a bar, and a wide letter shifts those after it.
    const isAligned = bars.every((at) => line[at] === bar);
    const parts = isAligned ? [-1, ...bars].map((at, i) => line.slice(at + 1, bars[i])) : line.split(bar);
    const wasOpen = goesOn;
    goesOn = !isBoxed && bar === '|' && (/\+\|/.test(line) || (line.endsWith('+') && line.length === header.length));
    if (wasOpen || goesOn) return { unreadable: `A cell of this row goes over several lines: ${line}` };
    if (parts.length === bars.length + 1) return { cells: inner(parts).map((cell) => cell.trim()) };
    return { unreadable: `This row does not have the columns of the header: ${line}` };
  };
}

export function openPrinted(file: StoredFile, printed: Printed, encoding: string, job: Reading): Grid {
  const read = printed.format === 'fixed' ? fixedReader(printed.widths) : ruledReader(printed);
  const layout = { format: printed.format, encoding, ...(printed.format === 'fixed' && { widths: printed.widths }) };
  const skipped = { frameRows: 0 };
  let header: string | undefined;
  let previous = '';

  /** Dashes that have padding beside a bar are a row's cells. */
  const isRule = (line: string): boolean =>
    printed.format === 'ruled'
      ? line === printed.rule || (RULE.test(line) && !line.trimEnd().includes(`${printed.bar} `))
      : RULE.test(line);

  function recordOf(raw: string): GridRecord {
    const line = raw.replace('\f', '');
    if (RULE.test(line) && isFilled(previous)) header ??= previous;
    previous = line;
    if (!isFilled(line)) return { cells: [] };
    const isFrame = isRule(line) || ROW_COUNT.test(line) || (printed.format === 'fixed' && line === header);
    const record = isFrame ? 'frame' : read(line);
    if (record !== 'frame') return record;
    skipped.frameRows++;
    return { cells: [] };
  }

  async function* batches(): AsyncGenerator<GridRecord[]> {
    for await (const lines of textLines(file, encoding, job)) yield lines.map(recordOf);
  }
  return { layout, skipped, batches: batches() };
}
