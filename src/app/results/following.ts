import { useEffect, useEffectEvent } from 'react';
import { Graph } from '../../flow/graph';
import { useFlow } from '../state/flow-store';
import { show, type Shown, useView } from '../state/view-store';

const selectedName = (): string | undefined => useView.getState().selected.at(-1);

/** Turns the results to the branch of a node that is selected or edited, unless they are of that branch already. */
export function useBranchFollowing(shown: Shown, target: string | undefined, setTarget: (name: string) => void): void {
  const follow = useEffectEvent(() => {
    const graph = new Graph(useFlow.getState().flow);
    const node = graph.find(selectedName());
    const reached = node ? graph.targetsOf(node).map(({ name }) => name) : [];
    const [first] = reached;
    // A target that has just been renamed or deleted is for `viewAfter` to follow.
    if (!node || first === undefined || !graph.find(target) || reached.includes(target ?? '')) return;
    setTarget(first);
    if (shown.table === 'rows') show({ table: 'rows', node: node.name });
    else if (shown.table !== 'summary' && shown.table !== 'sql')
      show({ table: shown.table === 'target' ? 'target' : 'errors', target: first });
  });
  useEffect(() => useView.subscribe((now, before) => now.selected !== before.selected && follow()), []);
  useEffect(
    () =>
      useFlow.subscribe((...states) => {
        const [now, before] = states.map(({ flow }) => flow.nodes.find(({ name }) => name === selectedName()));
        if (JSON.stringify({ ...now, position: null }) !== JSON.stringify({ ...before, position: null })) follow();
      }),
    [],
  );
}
