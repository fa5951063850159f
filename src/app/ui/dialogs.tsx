import { Fragment, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';

interface Waiting {
  id: number;
  dialog: ReactElement;
}

const useDialogs = create<{ waiting: Waiting[] }>()(() => ({ waiting: [] }));

let lastId = 0;

/** A menu's item is gone by the time that its dialog closes, so the menu's button stands in for it. */
function opener(): Element | null {
  const menu = document.activeElement?.closest('[role=menu]');
  return menu ? document.getElementById(menu.getAttribute('aria-labelledby') ?? '') : document.activeElement;
}

/** Shows a dialog that belongs to no component, after any that are open. */
export function openDialog(make: (close: () => void) => ReactElement): void {
  const [id, from] = [++lastId, opener()];
  const close = (): void => {
    flushSync(() => useDialogs.setState(({ waiting }) => ({ waiting: waiting.filter((other) => other.id !== id) })));
    if (from instanceof HTMLElement) from.focus();
  };
  useDialogs.setState(({ waiting }) => ({ waiting: [...waiting, { id, dialog: make(close) }] }));
}

/** Shows a dialog until it gives an answer. */
export const ask = <Answer,>(make: (answer: (given?: Answer) => void) => ReactElement): Promise<Answer | undefined> =>
  new Promise((resolve) =>
    openDialog((close) =>
      make((given) => {
        close();
        resolve(given);
      }),
    ),
  );

export function Dialogs(): ReactElement {
  const first = useDialogs(({ waiting }) => waiting[0]);
  return <Fragment key={first?.id}>{first?.dialog}</Fragment>;
}
