import type { ReactElement } from 'react';

export function Canvas(): ReactElement {
  return <section aria-label="Canvas" />;
}
