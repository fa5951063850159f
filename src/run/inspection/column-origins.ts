import { unlessRefused } from '../../errors/sluice-error';
import { type Column, sameName } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { flowNameOf } from '../../nodes/target';
import type { Evaluation } from '../evaluation/evaluation';
import type { OutputInfo } from '../results';

/**
 * For each column of a node's table: the flow's column that it was taken from, whose type is that of the whole source.
 * There are none once the source cannot be read. `rows` are those that leave the node, after their row numbers.
 */
export async function originsOf(
  role: OutputInfo['role'] | 'rows',
  table: OutputTable,
  node: FlowNode,
  evaluation: Evaluation,
): Promise<(Column | undefined)[]> {
  const stage = await (hasRole(node, 'target') ? evaluation.input(node) : evaluation.stage(node)).catch(unlessRefused);
  return table.columns.map(({ name }, index) => {
    if (role === 'rows' && index === 0) return undefined;
    const flowName = role === 'target' ? flowNameOf(node, name) : name;
    return stage?.rows.columns.find((column) => sameName(column.name, flowName));
  });
}
