import { type ReactElement, useState } from 'react';
import { listed } from '../../errors/wording';
import styles from '../shell/Shell.module.css';
import { editFlow, useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { otherVersionOf, withVersion } from './node/versions';
import { useRegistry } from './registry';

/** A banner for each service whose copy in the flow is not what the registry has. */
export function OldCopies(): ReactElement[] {
  const { id, flow } = useFlow();
  const { services } = useRegistry();
  const [kept, setKept] = useState<string[]>([]);
  return (flow.services ?? []).flatMap((copy) => {
    const other = otherVersionOf(copy, services);
    const key = JSON.stringify([id, other]);
    if (!other || kept.includes(key) || !flow.nodes.some(({ service }) => service === copy.name)) return [];
    return (
      <section key={copy.name} aria-label={`Another version of ${copy.name}`} className={styles.banner}>
        <Status tone="warned" />
        <p>
          This flow runs its own copy of <strong>{copy.name}</strong>. The registry's version
          {other.service.name !== copy.name && `, ${other.service.name},`} differs in its {listed(other.differences)}.
        </p>
        <Button onClick={() => editFlow((now) => withVersion(now, copy.name, other.service))}>Update the copy</Button>
        <Button onClick={() => setKept([...kept, key])}>Not now</Button>
      </section>
    );
  });
}
