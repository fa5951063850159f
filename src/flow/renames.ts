import { idOf } from '../nodes/stewardship';
import type { Flow } from './flow';

/** What the node `name` of `from` is called in `flow`, an earlier or a later state of the same flow. */
export function nameIn(flow: Flow, from: Flow, name: string): string | undefined {
  const node = from.nodes.find((other) => other.name === name);
  return flow.nodes.find((other) => idOf(other) === (node ? idOf(node) : name))?.name;
}
