import { once } from './terms';

// Spark has no integer of any size. Here one is text that sorts as the numbers do, so comparisons, MIN and MAX need
// nothing more: "p" and its digits, or for a negative one "n" and what each digit lacks to 9.

const WIDTH = 1080;
/** Digits that are added at a time. */
const GROUP = 9;
const BASE = 10 ** GROUP;

const flipped = (digits: string): string => `translate(${digits}, '0123456789', '9876543210')`;

export const bigFromText = (text: string): string =>
  once(
    text,
    (v) =>
      `if(startswith(${v}, '-'), 'n' || ${flipped(`lpad(substr(${v}, 2), ${WIDTH}, '0')`)}, 'p' || lpad(${v}, ${WIDTH}, '0'))`,
  );

export const bigAsText = (big: string): string =>
  once(big, (v) => {
    const signed = `if(${v} < 'p', '-' || ${flipped(`substr(${v}, 2)`)}, substr(${v}, 2))`;
    return String.raw`regexp_replace(${signed}, r'^(-?)0+(?=\d)', '$1')`;
  });

/** The sum of an array; NULL where it is empty or holds a NULL. */
export function bigSum(array: string): string {
  return once(array, (all) => {
    const group = `CAST(substr(_b, _at, ${GROUP}) AS BIGINT) - if(_b < 'p', ${BASE - 1}, 0)`;
    const sums = `transform(sequence(${WIDTH - GROUP + 2}, 2, -${GROUP}), _at -> aggregate(${all}, 0L, (_t, _b) -> _t + ${group}))`;
    const rest = `pmod(_r.carry + _t, ${BASE})`;
    const step = `named_struct('carry', (_r.carry + _t - ${rest}) div ${BASE}, 'digits', lpad(${rest}, ${GROUP}, '0') || _r.digits)`;
    const carried = `aggregate(${sums}, named_struct('carry', _c, 'digits', ''), (_r, _t) -> ${step})`;
    // Carrying gives a negative sum as what it lacks to a power of ten, which is one too many.
    const right = `filter(transform(array(0L, -1L), _c -> ${carried}), (_r, _i) -> _i = 1 OR _r.carry = 0)`;
    return `CASE WHEN size(${all}) > 0 THEN transform(${right}, _r -> if(_r.carry < 0, 'n', 'p') || _r.digits)[0] END`;
  });
}
