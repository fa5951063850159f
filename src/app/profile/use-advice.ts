import { useMemo } from 'react';
import { hasRole } from '../../nodes/registry';
import type { FoundRelationship, Suggestion } from '../../profile/types';
import type { ProfileRecord } from '../../workspace/records';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { flowRef, useFlow } from '../state/flow-store';
import { unlessCancelled } from './cancel';

export interface Advice {
  /** The node whose rows the rules are for. */
  node: string;
  /** Missing until they are counted. */
  byColumn?: Map<string, Suggestion[]>;
  relationships: FoundRelationship[];
  error?: unknown;
  retry: () => void;
}

/** The rules that a profile speaks for, with the foreign keys that the flow's other sources suggest. */
export function useAdvice(record: ProfileRecord | undefined, node: string | undefined): Advice | undefined {
  const id = node === undefined || !record?.profile ? undefined : record.id;
  const hasSeveral = useFlow(({ flow }) => flow.nodes.filter((other) => hasRole(other, 'source')).length > 1);
  const { value, error, isWaiting, retry } = useLoaded(
    useMemo(() => {
      if (id === undefined) return undefined;
      return async () => {
        const rules = await unlessCancelled(engine().suggest(flowRef(), id));
        const relationships = hasSeveral ? await unlessCancelled(engine().relationships(flowRef())) : [];
        const keys = relationships.filter(({ source }) => source === node).map(({ suggestion }) => suggestion);
        const byColumn = new Map<string, Suggestion[]>();
        for (const rule of [...rules, ...keys]) {
          const known = byColumn.get(rule.column) ?? [];
          if (!known.some(({ words }) => words === rule.words)) byColumn.set(rule.column, [...known, rule]);
        }
        return { byColumn, relationships };
      };
    }, [id, node, hasSeveral]),
  );
  return node === undefined ? undefined : { node, relationships: [], ...(!isWaiting && value), error, retry };
}
