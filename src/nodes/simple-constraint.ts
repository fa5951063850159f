import { locate } from '../errors/sluice-error';
import { findColumn } from '../expression/column';
import type { Expr } from '../expression/tree';
import { conditionCheck } from './constraint';
import type { ConstraintKind } from './kind';

/**
 * The engine side of a rule that asks one thing of one column. It builds the tree that a typed condition would parse
 * to, so NULLs, numbers and messages behave alike. `key` is the field to blame for a tree that does not compile.
 */
export function simpleConstraint<Node extends { column?: string }>(
  key: string,
  build: (column: string, node: Node) => { expr: Expr; must: string; fault?: string },
): Pick<ConstraintKind<Node>, 'role' | 'group' | 'check' | 'condition'> {
  return {
    role: 'constraint',
    group: 'Constraints',
    condition: async (node) => build(node.column ?? '', node),
    async check(node, rows, { job }) {
      const { name } = await locate({ field: 'column' }, () => findColumn(rows.columns, node.column ?? ''));
      return locate({ field: key }, () => {
        const { expr, must, fault } = build(name, node);
        return conditionCheck({ expr, fault, requirement: `${name} must ${must}` }, rows, job);
      });
    },
  };
}
