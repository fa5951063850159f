import type { MatchNode, RowPair } from '../../nodes/match';
import type { Review, ReviewedRow } from '../../run/inspection/review';

export type Decisions = Pick<MatchNode, 'same' | 'different'>;

const textOf = (pair: RowPair): string => JSON.stringify(pair.map((row) => JSON.stringify(row)).toSorted());

const pairsAmong = <Item>(items: readonly Item[]): [Item, Item][] =>
  items.flatMap((one, place) => items.slice(place + 1).map((other): [Item, Item] => [one, other]));

/**
 * The node's decisions once a person has said that `together` are one thing, and each of `apart` another. With none together,
 * those differ from each other. Rows are given by their key and their compared cells, so that a change to any other cell
 * keeps the decision, or by all their cells where those would not tell them apart.
 */
export function decided(
  { same = [], different = [] }: Decisions,
  together: readonly ReviewedRow[],
  apart: readonly ReviewedRow[],
  { columns, compared, key }: Omit<Review, 'groups'>,
): Decisions {
  const split =
    together.length > 0 ? together.flatMap((one) => apart.map((other) => [one, other] as const)) : pairsAmong(apart);
  const telling = [...new Set([...key, ...compared])];
  const tellsApart = split.every(([one, other]) => telling.some((place) => one.cells[place] !== other.cells[place]));
  const valuesOf = ({ cells }: ReviewedRow): RowPair[0] =>
    Object.fromEntries((tellsApart ? telling : [...columns.keys()]).map((place) => [columns[place], cells[place]]));
  const asPairs = (pairs: readonly (readonly [ReviewedRow, ReviewedRow])[]): RowPair[] =>
    pairs.map(([one, other]) => [valuesOf(one), valuesOf(other)]);
  const [joined, parted] = [asPairs(together.slice(1).map((row) => [together[0]!, row])), asPairs(split)];
  const revised = (old: RowPair[], added: RowPair[], overruled: RowPair[]): RowPair[] | undefined => {
    const pairs = new Map([...old, ...added].map((pair) => [textOf(pair), pair]));
    for (const pair of overruled) pairs.delete(textOf(pair));
    return pairs.size > 0 ? [...pairs.values()] : undefined;
  };
  return { same: revised(same, joined, parted), different: revised(different, parted, []) };
}
