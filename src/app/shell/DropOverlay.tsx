import { type ReactElement, useEffect, useState } from 'react';
import { useFlow } from '../state/flow-store';
import { claimedHint, takeDrop } from '../state/intake';
import styles from './Shell.module.css';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

const sourceUnder = ({ target }: DragEvent): string | undefined =>
  (target instanceof Element && target.closest('[data-source-node]')?.getAttribute('data-source-node')) || undefined;

function hintFor(source: string | undefined): string {
  const isSet = useFlow.getState().flow.nodes.some(({ name, files }) => name === source && files);
  if (isSet) return `Drop to add to the files of ${source}, or to replace one. The rules stay.`;
  if (source !== undefined) return `Drop to make it the file of ${source}. The rules stay.`;
  return useFlow.getState().id ? 'Drop to add a source, or drop on a source to replace its file' : 'Drop to open';
}

/** Takes files that are dropped anywhere on the page, and says beforehand what the drop will do. */
export function DropOverlay(): ReactElement | null {
  const [hint, setHint] = useState<string>();
  useEffect(() => {
    const stop = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      addEventListener(type, listener, { capture: true, signal: stop.signal });
    };
    onFiles('dragover', (event) => setHint(claimedHint() ?? hintFor(sourceUnder(event))));
    onFiles('dragleave', ({ relatedTarget }) => relatedTarget ?? setHint(undefined));
    onFiles('drop', (event) => {
      setHint(undefined);
      if (event.dataTransfer) void takeDrop(event.dataTransfer, sourceUnder(event));
    });
    return () => stop.abort();
  }, []);

  if (!hint) return null;
  return (
    <div className={styles.dropOverlay}>
      <p>{hint}</p>
    </div>
  );
}
