import { findColumn } from '../../expression/column';
import { isCorrection, correctionPlace } from '../../flow/corrections';
import type { Evaluation } from '../evaluation/evaluation';
import { nodeNamed } from '../inspection/analyse';
import { lookAlikesIn, MOST_TALLIES, type Tally, talliesOf } from './look-alikes';

/** The spellings of what may be one value, the commonest first. */
export interface SpellingGroup {
  spellings: Tally[];
  /** Whether they differ only in case, accents, spaces, punctuation or the order of words. */
  isSure: boolean;
}

export interface SpellingGroups {
  groups: SpellingGroup[];
  /** Whether the column has more values than were compared. */
  isPartial: boolean;
}

/** Of all the rows on their way to a target, passing or not, with the corrections that they have had. */
export async function spellingGroups(target: string, name: string, evaluation: Evaluation): Promise<SpellingGroups> {
  const { graph, job } = evaluation;
  const place = correctionPlace(graph, nodeNamed(graph.flow, target), name);
  const { rows } = await (isCorrection(place) ? evaluation.stage(place) : evaluation.input(place));
  const tallies = await talliesOf(findColumn(rows.columns, name), rows.query, job);
  const groups = new Map<string, SpellingGroup>();
  for (const { of, edits, ...tally } of lookAlikesIn(tallies)) {
    const group = groups.get(of.value) ?? { spellings: [of], isSure: true };
    group.spellings.push(tally);
    group.isSure &&= edits === 0;
    groups.set(of.value, group);
  }
  const rowsIn = ({ spellings }: SpellingGroup): number => spellings.reduce((sum, one) => sum + one.rows, 0);
  return {
    groups: [...groups.values()].sort((a, b) => Number(b.isSure) - Number(a.isSure) || rowsIn(b) - rowsIn(a)),
    isPartial: tallies.length === MOST_TALLIES,
  };
}
