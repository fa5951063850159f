import { notify, notifyOf } from '../ui/notices';
import type * as arrivals from './arrivals';
import { arriving } from './arriving';
import { droppedFiles } from './folders';

/** The code that takes files in knows every kind of node, so the first screen does not wait for it. */
export const loadArrivals = (): Promise<typeof arrivals> => import('./arrivals');

const takeIn = (take: (code: typeof arrivals) => Promise<void>): Promise<void> =>
  arriving(loadArrivals().then(take).catch(notifyOf));

export const takeFiles = (files: File[], options: Parameters<typeof arrivals.receiveFiles>[1] = {}): Promise<void> =>
  takeIn(({ receiveFiles }) => receiveFiles(files, options));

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

export const takeCells = (text: string, isFromSheet: boolean): Promise<void> =>
  takeIn(({ receiveCells }) => receiveCells(text, isFromSheet));

/** Opens the browser's file chooser, and takes in what is chosen. */
export function chooseFiles(options: Parameters<typeof takeFiles>[1] = {}): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => void takeFiles([...(input.files ?? [])], options));
  input.click();
}
