import { useCallback, useMemo } from 'react';
import type { Side } from '../../flow/line-up';
import type { NamedSample } from '../../profile/column-matches';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { useAnalysis } from '../state/analysis-store';
import { flowRef } from '../state/flow-store';

const SAMPLED_ROWS = 300;

/** Filled cells from a table's first rows, by column. */
export type Samples = ReadonlyMap<string, string[]>;

export interface SampledSide extends Side {
  samples?: Samples;
}

export const samplesOf = (names: readonly string[], rows: readonly { cells: (string | null)[] }[]): Samples =>
  new Map(names.map((name, i) => [name, rows.flatMap(({ cells }) => (cells[i]?.trim() ? cells[i] : []))]));

export const sampled = (name: string, side?: Pick<SampledSide, 'samples'>, column = name): NamedSample => ({
  name,
  values: side?.samples?.get(column),
});

async function samplesAt(node: string): Promise<Samples> {
  const table = { of: flowRef(), node };
  return samplesOf((await engine().shape(table, {})).columns, await engine().page(table, {}, 0, SAMPLED_ROWS));
}

/** The columns that leave each of these nodes. */
export function useSides(nodes: readonly string[]): Side[] {
  const asked = useAnalysis(({ analysis }) =>
    JSON.stringify(nodes.map((name) => ({ name, columns: analysis.columns[name]?.out ?? [] }))),
  );
  return useMemo(() => JSON.parse(asked) as Side[], [asked]);
}

/** The same with some values of each, once they are fetched. A grid does without those that cannot be. */
export function useSampledSides(nodes: readonly string[]): SampledSide[] {
  const sides = useSides(nodes);
  const { value } = useLoaded(
    useCallback(async () => {
      const found: (Samples | undefined)[] = [];
      for (const { name } of sides) found.push(await samplesAt(name).catch(() => undefined));
      return found;
    }, [sides]),
  );
  return useMemo(() => sides.map((side, i) => ({ ...side, samples: value?.[i] })), [sides, value]);
}
