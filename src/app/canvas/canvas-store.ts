import { create } from 'zustand';
import type { Rect } from './geometry';

interface CanvasState {
  /** The selected wire, by the node that it leads to. */
  wire?: string;
  /** The node whose name is being typed. */
  renaming?: string;
  /** The source that a dragged file is over. */
  fileOver?: string;
  /** What a drag would do if it ended now. */
  hint?: { text: string; mark: Rect };
}

export const useCanvas = create<CanvasState>()(() => ({}));
