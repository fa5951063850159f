import { isPlaceholder } from '../../run/fixing/slips';
import type { SampledColumn } from '../sample';

/** The share of a column's cells that slips are taken to spoil at most. */
const MOST_SLIPS = 0.06;

/** The sampled rows that share each value of a column, where there are several. */
export function groupsOf({ codes, tallies }: SampledColumn): number[][] {
  const groups = tallies.filter(({ rows }) => rows > 1).map((): number[] => []);
  for (const [row, code] of codes.entries()) groups[code]?.push(row);
  return groups.filter((_, code) => !isPlaceholder(tallies[code]?.value ?? ''));
}

/** How far the groups of one column agree on another. */
export interface Agreement {
  /** How much likelier two rows of a group agree than any two: 0 for no likelier, 1 for always. */
  strength: number;
  /** The chance that any two rows agree. */
  chance: number;
  /** The filled rows that share a group with another. */
  compared: number;
  /** Those of them that differ from their group's commonest value. */
  dissenters: number[];
  /** The dissenters that agree with each other too often for slips: a second Portland, in Maine. */
  allied: number;
  /** The dissenters whose value is rare in their group, and no group's commonest. */
  novel: number;
  /** The empty cells in groups, and those of them whose group has a value. */
  gaps: number;
  fillable: number;
}

export function agreementOf(groups: readonly number[][], { codes, tallies }: SampledColumn): Agreement {
  const [votes, totals] = [new Int32Array(tallies.length), new Int32Array(tallies.length)];
  const usuals = new Set<number>();
  const minorities: { code: number; rows: number; among: number }[] = [];
  const dissenters: number[] = [];
  let [compared, agreeing, gaps, fillable] = [0, 0, 0, 0];
  for (const group of groups) {
    const seen: number[] = [];
    let filled = 0;
    for (const row of group) {
      const code = codes[row] ?? -1;
      if (code < 0) continue;
      filled++;
      if (votes[code] === 0) seen.push(code);
      votes[code] = (votes[code] ?? 0) + 1;
    }
    gaps += group.length - filled;
    if (filled > 0) fillable += group.length - filled;
    const usual = seen.reduce((a, b) => ((votes[b] ?? 0) > (votes[a] ?? 0) ? b : a), seen[0] ?? -1);
    for (const code of seen) {
      const rows = votes[code] ?? 0;
      votes[code] = 0;
      if (filled < 2) continue;
      // Each row counts once, so that one huge group does not speak for the others.
      agreeing += (rows * (rows - 1)) / (filled - 1);
      totals[code] = (totals[code] ?? 0) + rows;
      compared += rows;
      if (code === usual) usuals.add(code);
      else minorities.push({ code, rows, among: filled });
    }
    if (seen.length > 1) for (const row of group) if (codes[row] !== usual && codes[row] !== -1) dissenters.push(row);
  }
  const chance = totals.reduce((sum, rows) => sum + rows * (rows - 1), 0) / Math.max(1, compared * (compared - 1));
  const strength = chance < 1 && compared > 0 ? (agreeing / compared - chance) / (1 - chance) : 0;
  const rowsWhere = (test: (minority: (typeof minorities)[number]) => boolean): number =>
    minorities.reduce((sum, minority) => sum + (test(minority) ? minority.rows : 0), 0);
  const allied = rowsWhere(({ rows, among }) => {
    const expected = among * Math.min(dissenters.length / compared, MOST_SLIPS);
    return rows > Math.max(1, expected + 3 * Math.sqrt(expected));
  });
  const novel = rowsWhere(({ code, rows, among }) => !usuals.has(code) && rows <= Math.max(1, among / 10));
  return { strength, chance, compared, dissenters, allied, novel, gaps, fillable };
}
