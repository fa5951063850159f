import { SluiceError } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { CHECK_TABLE } from '../../flow/problems';
import { isInDatabase } from '../../nodes/in-database';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf, stepKindOf } from '../../nodes/registry';
import { keepsRows, statusTableName } from '../../nodes/target';
import { assertRunnable } from '../outcome';

/** Refuses a flow that needs more than SQL. `place` is "on Spark" or "in a script". */
export function assertPortable(flow: Flow, place: string): void {
  assertRunnable(flow);
  for (const node of flow.nodes) {
    const { group, label, fields } = kindOf(node);
    const remedy = 'Take it out, or run this flow in Sluice itself.';
    if (group === 'Services' || 'service' in fields)
      throw new SluiceError({ node: node.name, cause: `A ${label} cannot run ${place}.`, remedy });
    if (isInDatabase(node)) {
      const cause = `A table behind a connection cannot be used ${place}.`;
      throw new SluiceError({ node: node.name, field: 'table', cause, remedy: 'Run this flow in Sluice itself.' });
    }
    const why = stepKindOf(node)?.whyNotPortable;
    if (why) throw new SluiceError({ node: node.name, cause: `"${label}" cannot run ${place}, since ${why}.`, remedy });
    if (hasRole(node, 'target') && keepsRows(node)) {
      const cause = `A target ${place} can only be loaded by replace.`;
      throw new SluiceError({ node: node.name, field: 'mode', cause, remedy: 'Set its load to replace.' });
    }
  }
}

/** Spark's catalogue allows no $ in a table's name. */
export const sparkTableName = (output: string): string => output.replace(/^E\$/, 'E');

/** Without a ledger there are no statuses. */
const outputsOf = (node: FlowNode): string[] =>
  (kindOf(node).outputs?.(node) ?? []).filter((name) => name !== statusTableName(node.name));

/** The names of the tables that a flow writes on Spark, each with its node. It refuses one that cannot be a table's. */
export function sparkTablesOf(flow: Flow): Map<string, string | undefined> {
  const tables = new Map<string, string | undefined>([[CHECK_TABLE, undefined]]);
  for (const node of flow.nodes) {
    for (const name of outputsOf(node).map(sparkTableName)) {
      const isTaken = [...tables.keys()].some((other) => other.toLowerCase() === name.toLowerCase());
      if (isTaken || !/^\w+$/.test(name)) {
        const cause = isTaken
          ? `Two tables on Spark would be named ${name}.`
          : `A table on Spark cannot be named "${name}".`;
        throw new SluiceError({ node: node.name, cause, remedy: 'Rename the node, with only A to Z, digits and _.' });
      }
      tables.set(name, node.name);
    }
  }
  return tables;
}
