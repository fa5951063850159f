import { type ComponentProps, type ReactElement, useEffect, useState } from 'react';
import { Button } from './Button';
import { Dialog } from './Dialog';

/** A dialog that only shows something. When it goes, the focus returns to where it was. */
export function Sheet(props: Omit<ComponentProps<typeof Dialog>, 'actions'>): ReactElement {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
  return <Dialog {...props} actions={<Button onClick={props.onClose}>Close</Button>} />;
}
