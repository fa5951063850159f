import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { findColumn } from '../../expression/column';
import { updateKeyOf } from '../../flow/keys';
import type { LoadedRows } from '../../nodes/calling';
import { hasPart, presentColumns } from '../../nodes/keys';
import type { FlowNode } from '../../nodes/kind';
import { stepKindOf } from '../../nodes/registry';
import { keepsRows } from '../../nodes/target';
import { isTableTarget } from '../databases/tables';
import { asFlowRows, onTargetRows } from '../loading/target-rows';
import type { Evaluator, Target } from './evaluator';
import type { Stage } from './stage';

/** What the first target after a step holds from earlier runs, if it keeps its rows. `input` is the path up to the step. */
export async function loadedBeyond(
  node: FlowNode,
  input: Stage,
  evaluation: Evaluator,
): Promise<LoadedRows | undefined> {
  const { graph, job } = evaluation;
  const target: Target | undefined = graph.targetsOf(node).find(keepsRows);
  if (!target) return undefined;
  const nameHere = graph.nameBefore(target, node);
  // A database may take 007 for 7, and an update that was taken for a duplicate would be lost.
  const loosely = isTableTarget(target) && { isNumber: true, ignoresCase: true };
  const updateKey =
    target.mode === 'incremental'
      ? updateKeyOf(graph, target).map((part) => ({ ...part, ...loosely, name: nameHere(part.name) }))
      : undefined;
  const remakesKey = (later: FlowNode): boolean => {
    const kind = stepKindOf(later);
    return Boolean(
      kind?.compounds &&
      graph.reached(node).has(later) &&
      kind.writes?.(later).some((name) => hasPart(updateKey ?? [], name)),
    );
  };
  if (updateKey?.length && (!presentColumns(updateKey, input.rows.columns) || graph.path(target).some(remakesKey)))
    throw new SluiceError({
      cause: `It cannot tell an update of ${target.name} from a duplicate, since the key ${listed(updateKey.map(({ name }) => name))} is made only later.`,
      remedy: 'Move it after the node that makes the key.',
    });
  const earlier = await evaluation.heldBy(target);
  if (!earlier) return undefined;
  const nameThere = graph.nameAt(node, target);
  const known = [
    ...input.rows.columns,
    ...(stepKindOf(node)?.writes?.(node) ?? []).map((name) => ({ ...input.rows.columns[0]!, name })),
  ];
  const columns = known.map((column) => ({ ...column, name: nameThere(column.name) }));
  const found = await asFlowRows(target, earlier, { ...input, rows: { ...input.rows, columns } }, job);
  const rows = { ...found, columns: found.columns.map((column) => ({ ...column, name: nameHere(column.name) })) };
  await onTargetRows(target, "Add it to the target's columns.", async () =>
    [...(node.columns as string[]), ...(updateKey ?? []).map(({ name }) => name)].map((name) =>
      findColumn(rows.columns, name),
    ),
  );
  return { target: target.name, rows, updateKey: updateKey?.length ? updateKey : undefined };
}
