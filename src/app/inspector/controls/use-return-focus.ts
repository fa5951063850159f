import { useEffect, useState } from 'react';

/** For a dialog: once it closes, the focus goes back to what opened it, unless something else has taken it. */
export function useReturnFocus(): void {
  const [opener] = useState(() => {
    const menuButton = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
    return menuButton ? document.getElementById(menuButton) : document.activeElement;
  });
  useEffect(
    () => () =>
      void setTimeout(
        () => document.activeElement === document.body && opener instanceof HTMLElement && opener.focus(),
      ),
    [opener],
  );
}
