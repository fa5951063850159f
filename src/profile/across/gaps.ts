import { neighbours, type SampledColumn } from '../sample';

const REACH = 20;
/** How likely it may be that the gaps fall together by chance. */
const CHANCE = 0.001;

const lacks = ({ codes, places, profile }: SampledColumn, row: number): boolean =>
  profile.type.kind === 'text' ? codes[row] === -1 : Number.isNaN(places[row]);

/** Whether a column is empty only where another has no value either. Such rows are of a kind that has less to tell. */
export function hasSharedGaps(column: SampledColumn, sample: readonly SampledColumn[]): boolean {
  if (column.profile.empty === 0) return false;
  const rows = [...column.codes.keys()];
  const gaps = rows.filter((row) => column.codes[row] === -1);
  return neighbours(sample, column, REACH).some(
    (other) =>
      gaps.length > 1 &&
      gaps.every((row) => lacks(other, row)) &&
      (rows.filter((row) => lacks(other, row)).length / rows.length) ** gaps.length < CHANCE,
  );
}
