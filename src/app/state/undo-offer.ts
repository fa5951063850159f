import { type Notice, notify, withdraw } from '../ui/notices';
import { useFlow } from './flow-store';

/** Tells of the edit just made, with a button that follows it up. The offer ends with the next change, which the button would hit. */
export function offer(text: string, action: Notice['action']): void {
  notify({ text, action });
  const stop = useFlow.subscribe((now, before) => {
    if (now.flow === before.flow) return;
    stop();
    withdraw(text);
  });
}

export const offerUndo = (text: string): void =>
  offer(text, { label: 'Undo', run: () => useFlow.temporal.getState().undo() });
