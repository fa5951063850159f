import { useReactFlow, useViewportStore, type Viewport } from '@xyflow/react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useFlow } from '../state/flow-store';
import { useView } from '../state/view-store';
import { opening, panned, showing } from './framing';
import { boundsOf, type Rect } from './geometry';
import type { Scene } from './scene';

const GLIDE = 180;

export const glide = (): { duration: number; interpolate: 'linear' } => ({
  duration: matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : GLIDE,
  interpolate: 'linear',
});

export const boundsOfScene = ({ pieces }: Scene): Rect => boundsOf(pieces.map(({ rect }) => rect));

/** Keeps what matters in view: a flow that opens, nodes that are new, and the node that is asked for. */
export function useFraming(scene: Scene): void {
  const { getViewport, setViewport } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const id = useFlow((state) => state.id);
  const reveal = useView((state) => state.reveal);
  const framed = useRef<{ id: string; scene: Scene; width: number; height: number }>(undefined);

  useEffect(() => {
    if (width === 0 || height === 0) return;
    const was = framed.current;
    framed.current = { id, scene, width, height };
    if (scene.pieces.length === 0) return;
    const [all, size] = [boundsOfScene(scene), { width, height }];
    if (was?.id !== id || was.scene.pieces.length === 0) return void setViewport(opening(all, size));
    const added = scene.pieces.filter((piece) => piece.type !== 'checkpoint' && !was.scene.nodes.has(piece.name));
    const isRelaid = scene !== was.scene && !scene.graph.flow.nodes.some(({ position }) => position);
    if (added.length === 0 && !isRelaid && was.width === width && was.height === height) return;
    const selected = useView.getState().selected.flatMap((name) => scene.nodes.get(name) ?? []);
    const wanted = (added.length > 0 ? added : selected).map(({ rect }) => rect);
    const view: Viewport = getViewport();
    void setViewport(showing(wanted.length > 0 ? boundsOf(wanted) : undefined, all, size, view), glide());
  }, [id, scene, width, height, getViewport, setViewport]);

  const panTo = useEffectEvent((name: string) => {
    const piece = scene.nodes.get(name);
    if (piece && width > 0) void setViewport(panned(piece.rect, { width, height }, getViewport()), glide());
  });
  useEffect(() => {
    if (reveal) panTo(reveal.node);
  }, [reveal]);
}
