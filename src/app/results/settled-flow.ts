import { create } from 'zustand';
import type { Flow } from '../../flow/flow';
import { hasRole } from '../../nodes/registry';
import { useAnalysis } from '../state/analysis-store';
import { useFlow } from '../state/flow-store';

/** The open flow, except that a rule's settings wait for its counts. Typing then draws no table again. */
export const useSettledFlow = create<{ flow: Flow }>()(() => ({ flow: useFlow.getState().flow }));

const outlineOf = ({ nodes }: Flow): string =>
  JSON.stringify(
    nodes.map((node) => (hasRole(node, 'source') ? node : [node.name, node.kind, node.from, node.remarks])),
  );

useFlow.subscribe(({ id, flow }, before) => {
  if (id !== before.id || outlineOf(flow) !== outlineOf(before.flow)) useSettledFlow.setState({ flow });
});

useAnalysis.subscribe(({ fresh }, before) => {
  if (fresh && !before.fresh) useSettledFlow.setState({ flow: useFlow.getState().flow });
});
