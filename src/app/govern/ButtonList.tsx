import { Toolbar } from 'radix-ui';
import type { ComponentProps, ReactElement } from 'react';

/** However many `ListButton`s it holds, it is one stop for Tab, and the arrow keys move among them. */
export function ButtonList(props: ComponentProps<typeof Toolbar.Root>): ReactElement {
  return <Toolbar.Root role="group" aria-orientation={undefined} orientation="vertical" loop={false} {...props} />;
}

export const ListButton = Toolbar.Button;
