import { createRef } from 'react';
import { create } from 'zustand';
import type { DraggedColumn } from '../palette/dragged';
import type { Rect } from './geometry';

interface CanvasState {
  /** The rules whose checkpoints are folded. */
  folded: ReadonlySet<string>;
  /** The selected wire. */
  wire?: { from: string; to: string };
  /** The node whose name is being typed. */
  renaming?: string;
  /** The source that a dragged file is over. */
  fileOver?: string;
  /** The other table that a dragged column is over, which shows its own columns to drop it on. */
  meeting?: { column: DraggedColumn; table: string; piece: string };
  /** What a drag would do if it ended now. */
  hint?: { text: string; mark: Rect };
}

/** There is one canvas on a page. */
export const canvasRoot = createRef<HTMLDivElement>();

/** Hands the keys to the canvas, where they act on the selected nodes. */
export const focusCanvas = (): void => canvasRoot.current?.focus();

export const useCanvas = create<CanvasState>()(() => ({ folded: new Set() }));
