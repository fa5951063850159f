import type { ReactElement } from 'react';

export function Inspector(): ReactElement {
  return <aside aria-label="Inspector" />;
}
