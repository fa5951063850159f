import { sameName } from '../../expression/column';
import { Graph } from '../../flow/graph';
import type { FoundRelationship, Suggestion } from '../../profile/types';
import { engine } from '../engine/client';
import { flowRef } from '../state/flow-store';

/** The foreign key to another source that suits a column, counted on the rows after a node. */
export async function foreignKeysFor(column: string, after: string): Promise<Suggestion[]> {
  const of = flowRef();
  const graph = new Graph(of.flow);
  const node = graph.find(after);
  const isOurs = ({ source, suggestion }: FoundRelationship): boolean =>
    !!node &&
    graph
      .starts(node)
      .some((start) => start.name === source && sameName(graph.nameAt(start, node)(suggestion.column), column));
  const found = (await engine().relationships(of)).find(isOurs)?.suggestion;
  if (!found) return [];
  const suggestion = { ...found, column, node: { ...found.node, columns: [column] } };
  const [effect] = await engine().tryRules(of, after, [suggestion.node], { limit: 0 });
  if (!effect || 'cause' in effect) return [];
  return [{ ...suggestion, rejects: effect.failed, reason: 'Most of its values are there today' }];
}
