import type { ReactElement } from 'react';

export function Palette(): ReactElement {
  return <aside aria-label="Palette" />;
}
