import { FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type Problem, problemOf } from '../../errors/sluice-error';
import type { Preview } from '../../files/table';
import { engine } from '../engine/client';
import { ProblemText } from '../inspector/ProblemNote';
import { claimDrops } from '../state/intake';
import { Button } from '../ui/Button';
import { wellQuoted } from '../ui/clipboard-cells';
import styles from './tables.module.css';

/** Takes a header row, or a file that has one. */
export function TemplateInput({ onTemplate }: { onTemplate: (template: Preview) => void }): ReactElement {
  const chooser = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<Problem>();
  function read(file: File | undefined, delimiter?: string): void {
    setProblem(undefined);
    if (file)
      engine()
        .previewFile(file, delimiter ? { delimiter, headerRow: 1 } : undefined)
        .then(onTemplate, (error: unknown) => setProblem(problemOf(error)));
  }
  const readText = (text: string): void => {
    const delimiter = ['\t', ';', ',', '|'].find((sign) => text.includes(sign));
    // A list of names, one on each line, is a header row too.
    const row = delimiter ? text : text.trim().replaceAll(/\s*\n\s*/g, '\t');
    const sign = delimiter ?? '\t';
    if (text.trim()) read(new File([sign === '\t' ? wellQuoted(row) : row], 'The header row.txt'), sign);
  };
  const onDrop = useEffectEvent(([file]: File[]) => read(file));
  useEffect(() => claimDrops('Drop to use its header row as the layout', onDrop), []);
  return (
    <>
      <div className={styles.template}>
        <input
          aria-label="Header row"
          placeholder="Paste a header row here, or type one and press Enter"
          onPaste={(event) => {
            event.preventDefault();
            readText(event.clipboardData.getData('text/plain'));
          }}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && readText(currentTarget.value)}
        />
        <Button icon={FileUp} onClick={() => chooser.current?.click()}>
          Choose a template
        </Button>
        <input
          ref={chooser}
          type="file"
          aria-label="Template"
          hidden
          onChange={({ target }) => {
            read(target.files?.[0]);
            target.value = '';
          }}
        />
      </div>
      {problem && <ProblemText cause={problem.cause} remedy={problem.remedy} />}
    </>
  );
}
