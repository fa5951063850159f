import { notify, notifyOf } from '../ui/notices';
import type * as arrivals from './arrivals';
import { droppedFiles } from './folders';

/** The code that takes files in knows every kind of node, so the first screen does not wait for it. */
export const loadArrivals = (): Promise<typeof arrivals> => import('./arrivals');

export function takeFiles(files: File[], options: Parameters<typeof arrivals.receiveFiles>[1] = {}): Promise<void> {
  return loadArrivals()
    .then(({ receiveFiles }) => receiveFiles(files, options))
    .catch(notifyOf);
}

let claim: { hint: string; take: (files: File[]) => void } | undefined;

/** Has dropped files go to `take` and not to the flow, until the answer is called. */
export function claimDrops(hint: string, take: (files: File[]) => void): () => void {
  claim = { hint, take };
  return () => (claim = undefined);
}

export const claimedHint = (): string | undefined => claim?.hint;

export async function takeDrop(transfer: DataTransfer, source?: string): Promise<void> {
  const files = await droppedFiles(transfer).catch(notifyOf);
  if (files?.length === 0) notify({ text: 'That folder holds no files.' });
  else if (files) await (claim ? claim.take(files) : takeFiles(files, { source }));
}

export function takeCells(text: string, isFromSheet: boolean): Promise<void> {
  return loadArrivals()
    .then(({ receiveCells }) => receiveCells(text, isFromSheet))
    .catch(notifyOf);
}

/** Opens the browser's file chooser, and takes in what is chosen. */
export function chooseFiles(options: Parameters<typeof takeFiles>[1] = {}): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => void takeFiles([...(input.files ?? [])], options));
  input.click();
}
