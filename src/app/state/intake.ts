import { notifyOf } from '../ui/notices';
import type * as arrivals from './arrivals';

/** The code that takes files in knows every kind of node, so the first screen does not wait for it. */
export const loadArrivals = (): Promise<typeof arrivals> => import('./arrivals');

export function takeFiles(files: File[], options: Parameters<typeof arrivals.receiveFiles>[1] = {}): Promise<void> {
  return loadArrivals()
    .then(({ receiveFiles }) => receiveFiles(files, options))
    .catch(notifyOf);
}

export function takeCells(text: string, isFromSheet: boolean): Promise<void> {
  return loadArrivals()
    .then(({ receiveCells }) => receiveCells(text, isFromSheet))
    .catch(notifyOf);
}

/** Opens the browser's file chooser, and takes in what is chosen. */
export function chooseFiles(options: Parameters<typeof takeFiles>[1] = {}): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: !options.source });
  input.addEventListener('change', () => void takeFiles([...(input.files ?? [])], options));
  input.click();
}
