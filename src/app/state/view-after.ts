import type { Flow } from '../../flow/flow';
import type { Shown } from './view-store';

interface Pointers {
  selected: string[];
  shown?: Shown;
  branch?: string;
}

/** What the view points at once the flow has changed: renamed nodes are followed, and deleted ones let go. */
export function viewAfter({ selected, shown, branch }: Pointers, before: Flow, after: Flow): Pointers {
  const names = new Set(after.nodes.map(({ name }) => name));
  const follow = (name: string): string | undefined => {
    if (names.has(name)) return name;
    // A rename keeps a node's place in the list.
    const index = before.nodes.findIndex((node) => node.name === name);
    return before.nodes.length === after.nodes.length ? after.nodes[index]?.name : undefined;
  };
  const followShown = (): Shown | undefined => {
    if (!shown || !('node' in shown || 'target' in shown)) return shown;
    const name = 'node' in shown ? shown.node : shown.target;
    const now = follow(name);
    if (now === undefined) return undefined;
    if ('node' in shown) return now === name ? shown : { ...shown, node: now };
    if (shown.table === 'errors' && shown.rule !== undefined && !names.has(shown.rule))
      return { ...shown, target: now, rule: follow(shown.rule) };
    return now === name ? shown : { ...shown, target: now };
  };
  const isIntact = selected.every((name) => names.has(name));
  return {
    selected: isIntact ? selected : selected.flatMap((name) => follow(name) ?? []),
    shown: followShown(),
    branch: branch && follow(branch),
  };
}
