import { listed } from '../errors/wording';
import type { Flow } from '../flow/flow';
import { Graph } from '../flow/graph';
import type { FlowNode } from '../nodes/kind';
import { dimensionOf, hasRole, isEnabled } from '../nodes/registry';
import { idOf, STEWARD_FIELDS } from '../nodes/stewardship';

/** These keys do not change what a rule asks. */
const INCIDENTAL = new Set(
  ['name', 'from', 'position', 'enabled', 'message', 'accepted', 'governUid'].concat(Object.keys(STEWARD_FIELDS)),
);

const decidesOnRows = (node: FlowNode): boolean =>
  isEnabled(node) && (node.kind === 'filter' || (dimensionOf(node) !== undefined && !hasRole(node, 'source')));

/** By id, for the path of the target with this id, or else for all paths. */
function rulesIn(flow: Flow, targetId?: string): Map<string, { name: string; meaning: string }> {
  const graph = new Graph(flow);
  const targets = graph.targets.filter((target) => targetId === undefined || idOf(target) === targetId);
  const rules = targets.flatMap((target) => graph.path(target).slice(0, -1)).filter(decidesOnRows);
  return new Map(
    rules.map((rule) => {
      const parent = graph.reference(rule);
      const references = parent && { ...(rule.references as object), node: idOf(parent) };
      const keys = Object.entries({ ...rule, references }).filter(
        ([key, value]) => value !== undefined && !INCIDENTAL.has(key),
      );
      return [idOf(rule), { name: rule.name, meaning: JSON.stringify(keys.toSorted(([a], [b]) => (a < b ? -1 : 1))) }];
    }),
  );
}

/** How the rules differ between two states of a flow, such as "added IBAN; changed HEIGHT". Nothing where they do not. */
export function ruleChanges(before: Flow, after: Flow, targetId?: string): string | undefined {
  const [was, is] = [rulesIn(before, targetId), rulesIn(after, targetId)];
  const changes = {
    added: [...is].filter(([id]) => !was.has(id)),
    changed: [...is].filter(([id, { meaning }]) => was.has(id) && was.get(id)?.meaning !== meaning),
    removed: [...was].filter(([id]) => !is.has(id)),
  };
  const parts = Object.entries(changes).flatMap(([verb, rules]) => {
    const names = rules.map(([, { name }]) => name);
    return names.length > 0 ? `${verb} ${listed(names, 'and', 4)}` : [];
  });
  return parts.join('; ') || undefined;
}
