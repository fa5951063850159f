import { lazy, type ReactElement } from 'react';
import { Designer } from '../shell/Designer';
import { useFlow } from '../state/flow-store';
import { useView } from '../state/view-store';

const FixErrors = lazy(async () => ({ default: (await import('./FixErrors')).FixErrors }));

export function DesignOrFix(): ReactElement {
  const fixing = useView((state) => state.fixing);
  const hasTarget = useFlow(({ flow }) => flow.nodes.some(({ name }) => name === fixing?.target));
  return fixing && hasTarget ? <FixErrors {...fixing} /> : <Designer />;
}
