import { rewired } from '../../flow/edits';
import { hasRole } from '../../nodes/registry';
import { editFlow } from '../state/flow-store';
import { deleteNodes } from '../state/node-actions';
import { firstSight } from '../state/run-store';
import { select, show, useView } from '../state/view-store';
import { useCanvas } from './canvas-store';
import { lastRun } from './facts';
import { currentScene, focusBranch, setFolded } from './folding';
import { namesIn, pinned } from './moves';
import type { Box, Wire } from './scene';

function isReadingErrors(): boolean {
  const run = lastRun();
  return (useView.getState().shown ?? (run && firstSight(run)))?.table === 'errors';
}

/** What a click or Enter does beyond selecting: it shows the piece's rows. Someone who is reading errors stays with errors. */
export function openPiece({ type, name, block }: Box): void {
  const hasRun = !!lastRun()?.counts[name];
  if (block.isFolded) setFolded([name], false);
  else if (type === 'checkpoint') select(...namesIn(block));
  if (type === 'errors') show({ table: 'errors', target: name });
  else if (hasRun && hasRole(block.first, 'target')) show({ table: 'target', target: name });
  else if (hasRun && type === 'rule' && isReadingErrors()) showErrorsOf(name);
  else show({ table: 'rows', node: type === 'checkpoint' ? block.last.name : name });
}

/** Puts a target's branch in focus, and shows what became of its rows. */
export function openBranch(target: string): void {
  focusBranch(target);
  show(lastRun()?.counts[target] ? { table: 'errors', target } : { table: 'rows', node: target });
}

export function openWire({ type, from, to }: Wire): void {
  if (type === 'errors') return show({ table: 'errors', target: to });
  if (type === 'reference') return select(to);
  select();
  useCanvas.setState({ wire: { from, to } });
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

export function deleteWire({ from, to }: Pick<Wire, 'from' | 'to'>): void {
  editFlow((flow) => rewired(pinned(flow), to, from, undefined));
  useCanvas.setState({ wire: undefined });
}

export function deleteSelection(): void {
  const { wire } = useCanvas.getState();
  if (wire === undefined) deleteNodes(useView.getState().selected);
  else deleteWire(wire);
}
