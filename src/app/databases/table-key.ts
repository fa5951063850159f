import { sameName } from '../../expression/column';
import { Graph } from '../../flow/graph';
import { updateKeyOf } from '../../flow/keys';
import { firstInput } from '../../nodes/kind';
import { flowNameOf, targetNameOf } from '../../nodes/target';
import { useAnalysis } from '../state/analysis-store';
import { copyFor } from '../state/copies';
import { useFlow } from '../state/flow-store';
import { setNodeFields } from '../state/node-actions';

/** An incremental load that has no key yet takes its table's primary key, if the flow fills that. */
export function takeTableKey(name: string, gesture: string): void {
  const graph = new Graph(useFlow.getState().flow);
  const target = graph.targets.find((one) => one.name === name);
  if (target?.mode !== 'incremental' || updateKeyOf(graph, target).length > 0) return;
  const incoming = useAnalysis.getState().analysis.columns[firstInput(target) ?? '']?.out ?? [];
  const parts = copyFor(target)?.layout?.rules.find(({ type }) => type === 'PK')?.columns ?? [];
  const updateKey = parts.flatMap(
    (part) =>
      incoming.find((column) => sameName(column, flowNameOf(target, part)) && targetNameOf(target, column)) ?? [],
  );
  if (parts.length > 0 && updateKey.length === parts.length) setNodeFields(name, { updateKey }, gesture);
}
