import type { ReactElement } from 'react';

export function Results(): ReactElement {
  return <section aria-label="Results" />;
}
