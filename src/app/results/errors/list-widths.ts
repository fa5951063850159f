import type { CSSProperties } from 'react';
import { newRuler } from '../../grid/columns';
import type { ErrorLine } from '../error-table';
import { keyText, nameText } from './naming';
import { type ErrorSheet, standInOf } from './sheet';

export interface ListWidths {
  /** The name goes under the key, and the value under its column's name. */
  isStacked: boolean;
  hasRules: boolean;
  style: CSSProperties;
}

/** As the style sheet has them: what a line's icon and padding take, the gap between its parts, and a value's padding. */
const [FRAME, GAP, CHIP] = [50, 14, 14];
/** The most that the record and the value may each take of a stacked line. */
const SHARE = 0.27;
/** This share of the sample fits unwrapped. A few long texts wrap, and take no room from all the others. */
const MOST = 0.9;
/** A text that needs only this much more room gets it. */
const SLACK = 32;

/** Puts an error on one line if the sample's reasons would then need no more than the two that a stacked line has. */
export function listWidths(sample: ErrorLine[], { names, naming }: ErrorSheet, width: number): ListWidths {
  const ruler = newRuler();
  const fit = (textOf: (line: ErrorLine) => string | string[], share = MOST): number => {
    const widths = sample
      .flatMap(textOf)
      .map(ruler)
      .toSorted((a, b) => a - b);
    const usual = widths[Math.ceil(share * widths.length) - 1] ?? 0;
    return widths.findLast((wanted) => wanted <= usual + SLACK) ?? 0;
  };
  const parts = {
    // Later rows have longer numbers.
    row: fit(({ row }) => `Row ${row ?? ''}0`, 1),
    key: fit((line) => (line.hasNoData ? standInOf(line) : keyText(line.cells, naming) || 'No key')) + 4,
    name: fit(({ cells }) => nameText(cells, naming)),
    column: fit(({ marks }) => marks.map((place) => names[place] ?? '')),
    value: fit(({ marks, cells }) => marks.map((place) => cells[place] || 'empty')) + CHIP,
  };
  // A row's file goes on a line of its own, under its number, key and name.
  const file = fit((line) => line.file ?? '');
  parts.name = Math.max(parts.name, file - parts.row - parts.key - 2 * GAP);
  const reason = fit(({ message }) => message);
  const rule = fit((line) => line.rule, 1);
  const left = Object.values(parts).reduce((room, part) => room - part - GAP, width - FRAME);
  const isStacked = left < Math.max(0.6 * reason, 0.3 * width);
  const within = (...wanted: number[]): number => Math.min(Math.max(...wanted), SHARE * width);
  const [record, values] = isStacked
    ? [within(parts.key + parts.row + GAP, parts.name, file), within(parts.column, parts.value)]
    : [parts.row + parts.key + parts.name + 2 * GAP, parts.column + parts.value + GAP];
  const sizes = Object.entries({ ...parts, record, values }).map(([part, size]) => [
    `--${part}`,
    `${Math.ceil(size)}px`,
  ]);
  return { isStacked, hasRules: !isStacked && left > reason + rule + GAP, style: Object.fromEntries(sizes) };
}
