import { useReactFlow, useViewportStore } from '@xyflow/react';
import { type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import { flushSync } from 'react-dom';
import type { Position } from '../../nodes/kind';
import { isTaken } from '../shell/page-events';
import { editFlow } from '../state/flow-store';
import { copyNodes, deleteNodes, duplicateNodes, pasteNodes } from '../state/node-actions';
import { select, useView } from '../state/view-store';
import { deleteSelection, openPiece } from './actions';
import { useCanvas } from './canvas-store';
import { currentScene, setFolded } from './folding';
import { panned } from './framing';
import { neighbour, nudged } from './moves';
import type { Box } from './scene';
import { glide } from './use-framing';

const WAYS: Record<string, Position> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const KEYS_HELP =
  'Arrow keys go from node to node, and with Shift they move it. Enter shows its rows, minus folds its checkpoint and plus opens it, F2 renames it, Delete deletes it, and Control with D duplicates it.';

function commandFor(event: KeyboardEvent, show: (piece: Box) => void): (() => void) | undefined {
  const { selected } = useView.getState();
  const scene = currentScene();
  const piece = scene.nodes.get(selected.at(-1) ?? '');
  const goTo = (name: string | undefined): void => {
    const next = scene.nodes.get(name ?? '');
    if (!next) return;
    select(next.name);
    show(next);
  };
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey)
    return { a: () => select(...scene.nodes.keys()), d: () => duplicateNodes(selected) }[event.key.toLowerCase()];
  const way = WAYS[event.key];
  if (way && event.shiftKey) return () => editFlow((flow) => nudged(flow, selected, way), `move ${selected.join()}`);
  if (way) return () => goTo(neighbour(scene, piece?.name, way));
  if (event.key === 'Enter' && event.target instanceof HTMLButtonElement) return undefined;
  return {
    Delete: deleteSelection,
    Backspace: deleteSelection,
    Escape: () => {
      select();
      useCanvas.setState({ wire: undefined });
    },
    Enter: () => piece && openPiece(piece),
    '-': () => setFolded(selected, true),
    '+': () => setFolded(selected, false),
    F2: () => {
      if (piece) show(piece);
      setFolded(selected.slice(-1), false);
      useCanvas.setState({ renaming: selected.at(-1) });
    },
  }[event.key];
}

/**
 * The canvas's keys and clipboard. They work from a click or a focus on the canvas until one elsewhere, but for buttons
 * such as Undo that are marked `data-leaves-keys`. Copied nodes can be pasted from anywhere that takes no text.
 */
export function useShortcuts(canvas: RefObject<HTMLElement | null>): void {
  const { getViewport, setViewport } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);

  // Remembered, because the focus falls to the page whenever the node that has it is renamed or deleted.
  const isActive = useRef(false);
  const isForCanvas = (): boolean => isActive.current && !(document.activeElement instanceof HTMLInputElement);
  const onEnter = useEffectEvent(({ target }: Event) => {
    if (target instanceof Element && target.closest('[data-leaves-keys]')) return;
    isActive.current = target instanceof Node && !!canvas.current?.contains(target);
  });

  function show({ id, rect }: Box): void {
    const drawn = (): HTMLElement | null | undefined => canvas.current?.querySelector(`[data-id="${id}"]`);
    const view = panned(rect, { width, height }, getViewport());
    // Of a large flow only what is in view is drawn, and the next key must find the node there.
    flushSync(() => void setViewport(view, drawn() ? glide() : undefined));
    drawn()?.focus({ preventScroll: true });
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || !isForCanvas()) return;
    const command = commandFor(event, show);
    if (command) event.preventDefault();
    command?.();
  });

  const onCopy = useEffectEvent((event: ClipboardEvent) => {
    const { selected } = useView.getState();
    if (!isForCanvas() || selected.length === 0 || getSelection()?.toString()) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', copyNodes(selected));
    if (event.type === 'cut') deleteNodes(selected);
  });

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (isTaken(event) || !text.trimStart().startsWith('{')) return;
    event.preventDefault();
    pasteNodes(text);
  });

  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    document.addEventListener('pointerdown', (event) => onEnter(event), { ...options, capture: true });
    document.addEventListener('focusin', (event) => onEnter(event), options);
    document.addEventListener('keydown', (event) => onKey(event), options);
    document.addEventListener('copy', (event) => onCopy(event), options);
    document.addEventListener('cut', (event) => onCopy(event), options);
    document.addEventListener('paste', (event) => onPaste(event), options);
    return () => stop.abort();
  }, []);
}
