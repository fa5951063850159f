// A table's constraints, as rules on a source that reads it.
import { fullName, sameTable, type TableLayout, type TableRule } from '../../connectors/link';
import { asTyped } from '../../connectors/stored-check';
import type { Omission } from '../../errors/omission';
import { quoteColumn } from '../../expression/print';
import type { FlowNode } from '../../nodes/kind';
import { flawIn } from '../../run/databases/checks';

/** A source of the flow that reads a table of the same connection. */
export interface SiblingSource {
  name: string;
  layout: TableLayout;
}

function ruleFor(rule: TableRule, layout: TableLayout, neighbours: readonly SiblingSource[]): FlowNode | Omission {
  const { columns } = rule;
  const name = rule.name === 'PRIMARY' ? `PK_${layout.name}` : rule.name;
  if (rule.type === 'CK') {
    const [where, flaw] = [asTyped(rule.condition), flawIn(rule.condition)];
    return flaw ? { name, reason: `${where}. ${flaw}` } : { name, kind: 'condition', where };
  }
  if (rule.type !== 'FK') return { name, kind: 'unique-key', columns, ...(rule.type === 'PK' && { primary: true }) };
  const parent = neighbours.find((one) => sameTable(one.layout, rule.parent));
  if (!parent)
    return { name, reason: `Add ${fullName(rule.parent)} as a source first, to look ${columns.join(', ')} up in.` };
  return { name, kind: 'foreign-key', columns, references: { node: parent.name, columns: rule.parentColumns } };
}

/** Whether a condition can be read shows only when it is tried. */
export function constraintsOf(
  layout: TableLayout,
  neighbours: readonly SiblingSource[],
): { rules: FlowNode[]; omissions: Omission[] } {
  const key = layout.rules.find(({ type }) => type === 'PK')?.columns ?? [];
  const required = layout.columns
    .filter(({ name, isRequired }) => isRequired && !key.includes(name))
    .map(({ name }) => name);
  const ofTypes = layout.columns.flatMap(({ name, type }): FlowNode | [] => {
    if (type.kind === 'list' && !type.takesSeveral)
      return { name: `LIST_${name}`, kind: 'one-of', column: name, values: type.values };
    if (type.kind !== 'text' || type.length === undefined) return [];
    return { name: `LENGTH_${name}`, kind: 'condition', where: `LENGTH(${quoteColumn(name)}) <= ${type.length}` };
  });
  const own = layout.rules.map((rule) => ruleFor(rule, layout, neighbours));
  return {
    rules: [
      ...(required.length > 0 ? [{ name: `NN_${layout.name}`, kind: 'not-null', columns: required }] : []),
      ...own.filter((one): one is FlowNode => 'kind' in one),
      ...ofTypes,
    ],
    omissions: own.filter((one): one is Omission => !('kind' in one)),
  };
}
