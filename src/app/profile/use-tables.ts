import { hasRole, kindOf } from '../../nodes/registry';
import { readTables } from '../../workspace/tables.browser';
import { useFlow } from '../state/flow-store';
import { useStored } from '../state/stored';
import type { ProfileRequest } from './store';

export interface TableChoice {
  label: string;
  hint: string;
  asked: ProfileRequest;
}

/** The open flow's tables that can be profiled: its sources, and the last run's targets and error tables. */
export function useTables(): TableChoice[] {
  const { id, flow } = useFlow();
  const { tables = [] } = useStored(() => readTables(id), [id]) ?? {};
  const sources = flow.nodes.filter((node) => hasRole(node, 'source') && (node.file ?? node.files ?? node.connection));
  const stored = tables.filter(({ role }) => role === 'target' || role === 'errors');
  return [
    ...sources.map((node) => ({ label: kindOf(node).summary(node), hint: 'Source', asked: { source: node.name } })),
    ...stored.map(({ name, role }) => ({
      label: name,
      hint: role === 'target' ? 'Target' : 'Error table',
      asked: { table: name },
    })),
  ];
}
