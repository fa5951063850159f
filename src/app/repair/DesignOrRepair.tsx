import { lazy, type ReactElement } from 'react';
import { Designer } from '../shell/Designer';
import { useFlow } from '../state/flow-store';
import { useView } from '../state/view-store';

const Repair = lazy(async () => ({ default: (await import('./Repair')).Repair }));

export function DesignOrRepair(): ReactElement {
  const mending = useView((state) => state.mending);
  const hasTarget = useFlow(({ flow }) => flow.nodes.some(({ name }) => name === mending?.target));
  return mending && hasTarget ? <Repair {...mending} /> : <Designer />;
}
