// A table's constraints, as rules on a source that reads it.
import { fullName, sameTable, type TableLayout, type TableRule } from '../../connectors/link';
import type { Omission } from '../../contracts/omission';
import { quoteColumn } from '../../expression/print';
import type { FlowNode } from '../../nodes/kind';

/** A source of the flow that reads a table of the same connection. */
export interface Neighbour {
  name: string;
  layout: TableLayout;
}

const QUOTED = /'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`/g;
const TO_TEXT = /::(?:text|character varying|bpchar)(?:\[])?(?![\w(])/g;
const OF_A_NUMBER = /(?<![\w\0])(\d[\d.]*)::(?:numeric|integer|bigint|smallint|real|double precision)\b(?!\()/g;
const OPERATORS = { '!~~*': 'NOT ILIKE', '!~~': 'NOT LIKE', '~~*': 'ILIKE', '~~': 'LIKE' };

/** Undoes what a database makes of a check when it stores it. What is in quotes stays as it is. */
function asTyped(condition: string): string {
  const quoted: string[] = [];
  return condition
    .replaceAll(QUOTED, (text) => `\0${quoted.push(text) - 1}\0`)
    .replaceAll(TO_TEXT, '')
    .replaceAll(OF_A_NUMBER, '$1')
    .replaceAll(
      /(= ANY|<> ALL) \(ARRAY\[([^[\]]*)]\)/g,
      (_, how, list) => `${how === '= ANY' ? 'IN' : 'NOT IN'} (${list})`,
    )
    .replaceAll(/!?~~\*?/g, (sign) => OPERATORS[sign as keyof typeof OPERATORS])
    .replaceAll(/\0(\d+)\0/g, (_, place) => {
      const text = quoted[Number(place)] ?? '';
      return text.startsWith('`') ? quoteColumn(text.slice(1, -1).replaceAll('``', '`')) : text;
    });
}

/** Why a check would read here and yet mean something else, if it would. */
function flawIn(condition: string): string | undefined {
  const texts = condition.match(QUOTED)?.filter((text) => text.startsWith("'")) ?? [];
  if (texts.some((text) => text.slice(1, -1).trim() === ''))
    return 'It has an empty text, which Sluice takes for a missing value.';
  return condition.includes('`') && texts.some((text) => text.includes('\\'))
    ? 'It has a backslash, which MySQL reads in its own way.'
    : undefined;
}

function ruleFor(rule: TableRule, layout: TableLayout, neighbours: readonly Neighbour[]): FlowNode | Omission {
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
  neighbours: readonly Neighbour[],
): { rules: FlowNode[]; omissions: Omission[] } {
  const key = layout.rules.find(({ type }) => type === 'PK')?.columns ?? [];
  const required = layout.columns
    .filter(({ name, isRequired }) => isRequired && !key.includes(name))
    .map(({ name }) => name);
  const ofTypes = layout.columns.flatMap(({ name, type }): FlowNode | [] => {
    if (type.kind === 'list') return { name: `LIST_${name}`, kind: 'one-of', column: name, values: type.values };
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
