import { sameName } from '../expression/column';
import { parseExpression } from '../expression/parse';
import { columnsIn } from '../expression/tree';
import { withFields } from '../flow/edits';
import { emptyFlow } from '../flow/flow';
import { renameColumn } from '../flow/rename-column';
import type { EditorKey } from '../nodes/field';
import type { FlowNode } from '../nodes/kind';
import { messageParts } from '../nodes/message';
import { kindOf } from '../nodes/registry';
import type { RuleKeys } from './blanks';
import type { Entry } from './entry';

/** A steward's own rule, kept for any flow. */
export interface SavedRule {
  id: string;
  title: string;
  rule: RuleKeys;
  /** The columns that it names. Each is a blank. */
  columns: string[];
}

/** What ties a node to one flow. */
const UNTIED = Object.fromEntries(
  ['name', 'from', 'position', 'enabled', 'flow', 'static', 'governUid', 'id', 'accepted'].map((key) => [
    key,
    undefined,
  ]),
);

async function namesIn(editor: EditorKey | undefined, value: unknown): Promise<string[]> {
  if (!value) return [];
  if (editor === 'column' || editor === 'columns') return [value as string | string[]].flat();
  if (editor === 'service-inputs') return Object.values(value as Record<string, string>);
  if (editor === 'message') return messageParts(value as string).filter((_, place) => place % 2 === 1);
  return editor === 'sql' || editor === 'condition' ? columnsIn(await parseExpression(value as string)) : [];
}

export async function savedRule(id: string, title: string, node: FlowNode): Promise<SavedRule> {
  const { fields } = kindOf(node);
  const found = Object.entries(fields).map(([key, { setBy = key }]) => namesIn(fields[setBy]?.editor, node[key]));
  const names = (await Promise.all(found)).flat();
  const columns = names.filter((name, place) => names.findIndex((other) => sameName(name, other)) === place);
  return { id, title, rule: withFields(node, UNTIED), columns };
}

async function onColumns({ id, rule, columns }: SavedRule, chosen: readonly string[]): Promise<RuleKeys> {
  let flow = { ...emptyFlow(''), nodes: [{ ...rule, name: id }] as FlowNode[] };
  // By way of names that no file has, so that two columns can change places.
  for (const [place, name] of columns.entries()) flow = await renameColumn(flow, id, name, `${id} ${place}`);
  for (const [place, name] of chosen.entries()) flow = await renameColumn(flow, id, `${id} ${place}`, name);
  return withFields(flow.nodes[0] as FlowNode, UNTIED);
}

export function savedEntry(saved: SavedRule): Entry {
  const { id, title, rule, columns } = saved;
  const kind = kindOf(rule);
  const keyAt = (place: number): string => (place === 0 ? 'column' : `column ${place}`);
  return {
    id,
    title,
    group: 'Your rules',
    kind: rule.kind,
    words: `saved ${kind.label} ${kind.summary({ ...rule, name: title })}`,
    blanks: columns.map((name, place) => ({
      key: keyAt(place),
      label: `Column for ${name}`,
      type: 'column',
      usual: name,
    })),
    make: (answers) =>
      onColumns(
        saved,
        columns.map((_, place) => String(answers[keyAt(place)])),
      ),
  };
}
