import { temporal } from 'zundo';
import { create } from 'zustand';
import { emptyFlow, type Flow } from '../../flow/flow';
import type { FlowRef } from '../engine/requests';

interface FlowState extends FlowRef {
  /** The stamp of each file that the browser holds for this flow, by name. */
  files: Record<string, string>;
}

/** The open flow. Only `flow` is undoable, and only `editFlow` changes it. */
export const useFlow = create<FlowState>()(
  temporal(() => ({ id: '', flow: emptyFlow('Untitled'), files: {} }), {
    partialize: ({ flow }) => ({ flow }),
    equality: (a, b) => a.flow === b.flow,
    limit: 200,
  }),
);

export function flowRef(): FlowRef {
  const { id, flow } = useFlow.getState();
  return { id, flow };
}

const GESTURE_PAUSE = 1500;
let last: { gesture?: string; at: number; flow?: Flow } = { at: 0 };

/** Applies a pure edit. Edits that follow closely under one `gesture`, such as keystrokes in a field, undo as one. */
export function editFlow(edit: (flow: Flow) => Flow, gesture?: string): void {
  const before = useFlow.getState().flow;
  const flow = edit(before);
  const continues =
    gesture !== undefined && gesture === last.gesture && before === last.flow && Date.now() - last.at < GESTURE_PAUSE;
  const history = useFlow.temporal.getState();
  if (continues) history.pause();
  useFlow.setState({ flow });
  history.resume();
  last = { gesture, at: Date.now(), flow };
}
