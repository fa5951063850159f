import { useReactFlow, useViewportStore, type Viewport } from '@xyflow/react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { hasRole } from '../../nodes/registry';
import { useFlow } from '../state/flow-store';
import { useView } from '../state/view-store';
import { opening, panned, showing } from './framing';
import { boundsOf, type Rect } from './geometry';
import type { Box, Scene } from './scene';
import { headroomOf } from './wire-routes';

const GLIDE = 180;

export const glide = (): { duration: number; interpolate: 'linear' } => ({
  duration: matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : GLIDE,
  interpolate: 'linear',
});

type Size = Pick<Rect, 'width' | 'height'>;

const boundsOfPieces = (pieces: readonly Box[]): Rect => boundsOf(pieces.map(({ rect }) => rect));

export const boundsOfScene = ({ pieces, wires }: Scene): Rect =>
  boundsOf([...pieces.map(({ rect }) => rect), ...wires.flatMap((wire) => headroomOf(wire) ?? [])]);

export function firstView(scene: Scene, size: Size): Viewport {
  const all = boundsOfScene(scene);
  return opening(all, scene.pieces.find(({ block }) => hasRole(block.first, 'source'))?.rect ?? all, size);
}

/** The view once the scene or the canvas's size has changed, if it must move. */
function nextView(was: Scene, scene: Scene, isResized: boolean, size: Size, view: Viewport): Viewport | undefined {
  const all = boundsOfScene(scene);
  const added = scene.pieces.filter(({ type, name }) => type !== 'checkpoint' && !was.blocks.has(name));
  if (added.length > 0) return showing(boundsOfPieces(added), all, size, view);

  const selected = useView.getState().selected.flatMap((name) => scene.nodes.get(name) ?? []);
  const toggled = scene.pieces.filter(
    ({ type, name, block }) => type === 'checkpoint' && was.blocks.get(name)?.isFolded === !block.isFolded,
  );
  const opened = toggled.filter(({ block }) => !block.isFolded);
  if (opened.length > 0) {
    const inside = selected.filter(({ block }) => opened.some((piece) => piece.block === block));
    return panned(boundsOfPieces(inside.length > 0 ? inside : opened), size, view);
  }
  if (toggled.length > 0) return showing(boundsOfPieces(toggled), all, size, view);

  const wanted = selected.length > 0 ? boundsOfPieces(selected) : undefined;
  // A click that opens the inspector must not move the flow from under the pointer.
  if (isResized && wanted) return panned(wanted, size, view);
  const isRelaid = scene !== was && !scene.graph.flow.nodes.some(({ position }) => position);
  return isResized || isRelaid ? showing(wanted, all, size, view) : undefined;
}

/** Keeps what matters in view: a flow or a branch that opens, nodes that are new, and the node that is asked for. */
export function useFraming(scene: Scene): void {
  const { getViewport, setViewport } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const id = useFlow((state) => state.id);
  const reveal = useView((state) => state.reveal);
  const framed = useRef<{ id: string; scene: Scene } & Size>(undefined);

  useEffect(() => {
    if (width === 0 || height === 0) return;
    const [was, size] = [framed.current, { width, height }];
    framed.current = { id, scene, ...size };
    if (scene.pieces.length === 0) return;
    if (was?.id !== id || was.scene.pieces.length === 0 || was.scene.focus !== scene.focus) {
      const selected = scene.nodes.get(useView.getState().selected.at(-1) ?? '');
      const view = firstView(scene, size);
      return void setViewport(selected ? panned(selected.rect, size, view) : view);
    }
    const view = nextView(was.scene, scene, was.width !== width || was.height !== height, size, getViewport());
    if (view) void setViewport(view, glide());
  }, [id, scene, width, height, getViewport, setViewport]);

  const panTo = useEffectEvent((name: string) => {
    const piece = scene.nodes.get(name);
    if (piece && width > 0) void setViewport(panned(piece.rect, { width, height }, getViewport()), glide());
  });
  useEffect(() => {
    if (reveal) panTo(reveal.node);
  }, [reveal]);
}
