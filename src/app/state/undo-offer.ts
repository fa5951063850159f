import { notify, withdraw } from '../ui/notices';
import { useFlow } from './flow-store';

/** Tells of the edit just made, with a button that undoes it. The offer ends with the next change, which Undo would hit. */
export function offerUndo(text: string): void {
  notify({ text, action: { label: 'Undo', run: () => useFlow.temporal.getState().undo() } });
  const stop = useFlow.subscribe((now, before) => {
    if (now.flow === before.flow) return;
    stop();
    withdraw(text);
  });
}
