import { wired } from '../../flow/wiring';
import { hasRole } from '../../nodes/registry';
import { editFlow, useFlow } from '../state/flow-store';
import { deleteNodes } from '../state/node-actions';
import { select, show, useView } from '../state/view-store';
import { useCanvas } from './canvas-store';
import { namesIn, pinned } from './moves';
import { type Piece, type Scene, sceneOf, type Wire } from './scene';

export const currentScene = (): Scene => sceneOf(useFlow.getState().flow);

/** What a click or Enter does beyond selecting: it shows the piece's table, if it has one. */
export function openPiece({ type, name, block }: Piece): void {
  if (type === 'checkpoint') select(...namesIn(block));
  else if (type === 'errors') show({ table: 'errors', target: name });
  else if (hasRole(block.first, 'target')) show({ table: 'target', target: name });
  else if (hasRole(block.first, 'source')) show({ table: 'rows', node: name });
}

export function openWire({ type, from, to }: Wire): void {
  if (type === 'errors') return show({ table: 'errors', target: to });
  if (type === 'reference') return select(to);
  select();
  useCanvas.setState({ wire: to });
  show({ table: 'rows', node: from });
}

/** Shows a rule's errors: in the error table that is open if they are in it, or else in the first that has them. */
export function showErrorsOf(rule: string): void {
  const { graph } = currentScene();
  const node = graph.find(rule);
  const { shown } = useView.getState();
  const targets = node ? graph.targetsOf(node) : [];
  const target = targets.find(({ name }) => shown && 'target' in shown && shown.target === name) ?? targets[0];
  if (target) show({ table: 'errors', target: target.name, rule });
}

export function deleteWire(to: string): void {
  editFlow((flow) => wired(pinned(flow), to, undefined));
  useCanvas.setState({ wire: undefined });
}

export function deleteSelection(): void {
  const { wire } = useCanvas.getState();
  if (wire === undefined) deleteNodes(useView.getState().selected);
  else deleteWire(wire);
}
