import { create } from 'zustand';
import { describeProblem, isCancellation, problemOf } from '../../errors/sluice-error';

export interface Notice {
  id: number;
  text: string;
  /** A problem stays until it is dismissed. */
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

export const useNotices = create<{ notices: Notice[] }>()(() => ({ notices: [] }));

let lastId = 0;

export function notify(notice: Omit<Notice, 'id'>): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ text }) => text !== notice.text), { ...notice, id: ++lastId }],
  }));
}

export const dismiss = (id: number): void =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));

/** Takes back notices that are no longer true. */
export const withdraw = (...texts: string[]): void =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter(({ text }) => !texts.includes(text)) }));

/** Tells the user of an error that has no better place to show. */
export function notifyOf(error: unknown): void {
  if (!isCancellation(error)) notify({ text: describeProblem(problemOf(error)), isProblem: true });
}
