import { useLiveQuery } from 'dexie-react-hooks';
import { hasRole, kindOf } from '../../nodes/registry';
import { storage } from '../../workspace/storage.browser';
import { useFlow } from '../state/flow-store';
import type { Asked } from './store';

export interface Choice {
  label: string;
  hint: string;
  asked: Asked;
}

/** The open flow's tables that can be profiled: its sources, and the last run's targets and error tables. */
export function useTables(): Choice[] {
  const { id, flow } = useFlow();
  const shelf = useLiveQuery(() => storage.shelves.get(id), [id]);
  const sources = flow.nodes.filter((node) => hasRole(node, 'source') && node.file);
  const stored = Object.values(shelf?.tables ?? {}).filter(({ role }) => role === 'target' || role === 'errors');
  return [
    ...sources.map((node) => ({ label: kindOf(node).summary(node), hint: 'Source', asked: { source: node.name } })),
    ...stored.map(({ name, role }) => ({
      label: name,
      hint: role === 'target' ? 'Target' : 'Error table',
      asked: { table: name },
    })),
  ];
}
