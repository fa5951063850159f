import type { ReactElement } from 'react';
import { useFlow } from '../state/flow-store';
import { useView } from '../state/view-store';
import styles from './Inspector.module.css';
import { NodeInspector } from './NodeInspector';
import { SeveralNodes } from './SeveralNodes';
import { useGraph } from './use-graph';

export function Inspector(): ReactElement | null {
  const graph = useGraph();
  const id = useFlow((state) => state.id);
  const nodes = useView(({ selected }) => selected).flatMap((name) => graph.find(name) ?? []);
  const [first] = nodes;
  if (!first) return null;
  // By place and not by name, so that a rename keeps the focus and the scroll position.
  const key = `${id} ${graph.flow.nodes.indexOf(first)} ${first.kind}`;
  return (
    <aside key={key} aria-label="Inspector" className={styles.inspector}>
      {nodes.length === 1 ? <NodeInspector node={first} /> : <SeveralNodes nodes={nodes} />}
    </aside>
  );
}
