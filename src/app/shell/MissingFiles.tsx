import type { ReactElement } from 'react';
import { listed } from '../../errors/wording';
import { entriesOf, isPattern } from '../../flow/source-files';
import type { SourceNode } from '../../nodes/source';
import { missingFiles } from '../state/file-names';
import { useFlow } from '../state/flow-store';
import { chooseFiles } from '../state/intake';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './Shell.module.css';

/** A flow file holds no rows, so a flow that comes from elsewhere asks for the files of each source. */
export function MissingFiles(): ReactElement | null {
  const { flow, files } = useFlow();
  const unasked = new Set(missingFiles(flow, files));
  if (unasked.size === 0) return null;
  const needs = flow.nodes.map((node: SourceNode) => ({
    source: node.name,
    paths: entriesOf(node).filter((path) => unasked.delete(path)),
  }));
  return (
    <section aria-label="Missing files">
      {needs.map(({ source, paths }) => {
        const [it, file] = paths.length > 1 || paths.some(isPattern) ? ['them', 'files'] : ['it', 'file'];
        const named = listed(paths, 'and', 3);
        return (
          paths.length > 0 && (
            <div key={source} className={styles.banner}>
              <Status tone="warned" />
              <p>
                This flow needs <strong>{named}</strong>. Drop {it} anywhere on this page, or choose {it}.
              </p>
              <Button aria-label={`Choose the ${file} ${named}`} onClick={() => chooseFiles({ source })}>
                Choose the {file}
              </Button>
            </div>
          )
        );
      })}
    </section>
  );
}
