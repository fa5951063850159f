import type { ComponentProps, ReactElement } from 'react';
import { Button } from './Button';
import { Dialog } from './Dialog';

/** A dialog that only shows something. */
export function Sheet(props: Omit<ComponentProps<typeof Dialog>, 'actions'>): ReactElement {
  return <Dialog {...props} actions={<Button onClick={props.onClose}>Close</Button>} />;
}
