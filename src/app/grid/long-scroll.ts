/**
 * A browser cannot make an element as tall as millions of rows. So at most this many slots are laid out, and slot
 * `s` shows row `s + shift`.
 */
const MOST_SLOTS = 200_000;
/** The first and last rows lie in the first and last slots, so that both ends of the scroll bar are exact. */
const MARGIN = 2000;
/** A longer move than this, in rows, comes from the scroll bar's thumb. */
const JUMP = 100;

export interface ScrollPosition {
  /** The slot at the top of the screen. */
  slot: number;
  shift: number;
}

export const slotsFor = (rows: number): number => Math.min(rows, MOST_SLOTS);

function shiftAt(position: number, length: number, rows: number): number {
  if (rows <= MOST_SLOTS) return 0;
  const share = Math.max(0, Math.min(1, (position - MARGIN) / (length - 2 * MARGIN)));
  return Math.round(share * (rows - MOST_SLOTS));
}

export function placeOf(row: number, rows: number): ScrollPosition {
  const shift = shiftAt(row, rows, rows);
  return { slot: row - shift, shift };
}

/** The thumb spans the whole table, while the wheel passes every row. The result's slot may differ from `slot`. */
export function scrolledTo(slot: number, from: ScrollPosition, rows: number): ScrollPosition {
  if (Math.abs(slot - from.slot) > JUMP) return { slot, shift: shiftAt(slot, slotsFor(rows), rows) };
  const runsOut = slot < MARGIN / 2 || slot > slotsFor(rows) - MARGIN / 2;
  return runsOut ? placeOf(slot + from.shift, rows) : { slot, shift: from.shift };
}
