import { useMemo } from 'react';
import type { ValueGroup } from '../../run/fixing/listing';
import type { Proposal, Proposals } from '../../run/fixing/proposals';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { useSession } from './session';

export interface Proposed {
  found?: Proposals;
  /** Whether `found` is from before the last fix or check. */
  isStale: boolean;
  error?: unknown;
}

/** The proposals as of the last check, for the cells that have no fix yet. */
export function useProposals(rule: string | undefined): Proposed {
  const { of } = useSession();
  const { id, checked, target } = of;
  const all = useLoaded(
    useMemo(() => () => engine().errorProposals({ id, flow: checked, target }, rule), [id, checked, target, rule]),
  );
  const found = all.isWaiting ? undefined : all.value;
  const open = useLoaded(useMemo(() => found && (() => engine().openProposals(of, found)), [of, found]));
  const error = all.error ?? open.error;
  return { found: error ? undefined : open.value, isStale: all.isWaiting || open.isWaiting, error };
}

export const cellsIn = (proposals: readonly Proposal[]): number =>
  proposals.reduce((sum, { rows }) => sum + rows.length, 0);

/** The value that is surely proposed for all of a group's rows. Making a cell empty has a link of its own. */
export function proposedFor({ columns, cells, rows }: ValueGroup, found?: Proposals): string | undefined {
  const own = (found?.proposals ?? []).filter(
    ({ column, was, isSure }) => isSure && columns.length === 1 && column === columns[0] && was === cells[0],
  );
  const [to, other] = new Set(own.map((proposal) => proposal.to));
  return other === undefined && cellsIn(own) >= rows ? to || undefined : undefined;
}
