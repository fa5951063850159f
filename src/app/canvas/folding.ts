import { Graph } from '../../flow/graph';
import { useFlow } from '../state/flow-store';
import { useView } from '../state/view-store';
import { foldedAtFirst, hiddenBy } from './branches';
import { useCanvas } from './canvas-store';
import { namesIn } from './moves';
import { type Scene, sceneOf } from './scene';

export const currentScene = (): Scene => sceneOf(useFlow.getState().flow);

export function useScene(): Scene {
  const folded = useCanvas((state) => state.folded);
  const branch = useView((state) => state.branch);
  return useFlow(({ flow }) => sceneOf(flow, { folded, branch }));
}

/** Folds or opens the checkpoints that hold these nodes. */
export function setFolded(names: readonly string[], isFolded: boolean): void {
  const { blocks } = currentScene();
  const changing = [...new Set(names.flatMap((name) => blocks.get(name) ?? []))].filter(
    (block) => block.isCheckpoint && block.isFolded !== isFolded,
  );
  if (changing.length === 0) return;
  const folded = new Set(useCanvas.getState().folded);
  for (const name of changing.flatMap(namesIn)) folded[isFolded ? 'add' : 'delete'](name);
  useCanvas.setState({ folded });
}

function foldAnew(): void {
  useCanvas.setState({ folded: foldedAtFirst(new Graph(useFlow.getState().flow), useView.getState().branch) });
}

/** Shows one target's branch alone, with its rules; or without a target, the whole flow. */
export function focusBranch(branch: string | undefined): void {
  const graph = new Graph(useFlow.getState().flow);
  const hidden = new Set([...hiddenBy(graph, branch)].map(({ name }) => name));
  useView.setState(({ selected }) => ({ branch, selected: selected.filter((name) => !hidden.has(name)) }));
  foldAnew();
}

/** Whoever selects a node gets to see it: the focus moves to its branch, and its checkpoint opens. */
function uncover(selected: readonly string[]): void {
  const { graph, nodes } = currentScene();
  const hidden = graph.find(selected.find((name) => !nodes.has(name)));
  if (hidden) focusBranch(selected.length === 1 ? graph.targetsOf(hidden)[0]?.name : undefined);
  if (selected.length === 1) setFolded(selected, false);
}

foldAnew();
uncover(useView.getState().selected);

useFlow.subscribe(({ id }, before) => {
  if (id !== before.id) foldAnew();
});

useView.subscribe(({ selected }, before) => {
  if (selected.join('\n') !== before.selected.join('\n')) uncover(selected);
});
