import { type ComponentType, lazy, type ReactElement, useState } from 'react';

const loads: (() => Promise<unknown>)[] = [];

/** Like `lazy`, for a part that nearly every visit needs. Once `loadEarly` has fetched it, it shows with no fallback. */
export function early(load: () => Promise<ComponentType>): ComponentType {
  let Known: ComponentType = lazy(async () => ({ default: await load() }));
  loads.push(async () => (Known = await load()));
  return function Early(): ReactElement {
    // A part that is on the screen keeps its state.
    const [Part] = useState(() => Known);
    return <Part />;
  };
}

export const loadEarly = (): Promise<unknown> => Promise.all(loads.map((load) => load()));
