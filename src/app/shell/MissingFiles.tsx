import type { ReactElement } from 'react';
import { missingFiles } from '../state/file-names';
import { useFlow } from '../state/flow-store';
import { chooseFiles } from '../state/intake';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './Shell.module.css';

/** A flow file holds no rows, so a flow that comes from elsewhere asks for each of its files. */
export function MissingFiles(): ReactElement | null {
  const { flow, files } = useFlow();
  const missing = missingFiles(flow, files);
  if (missing.length === 0) return null;
  return (
    <section aria-label="Missing files">
      {missing.map((path) => {
        const source = flow.nodes.find(({ file }) => file === path)?.name;
        return (
          <div key={path} className={styles.banner}>
            <Status tone="warned" />
            <p>
              This flow needs <strong>{path}</strong>. Drop it anywhere on this page, or choose it.
            </p>
            <Button aria-label={`Choose the file ${path}`} onClick={() => chooseFiles({ source })}>
              Choose the file
            </Button>
          </div>
        );
      })}
    </section>
  );
}
