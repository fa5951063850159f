import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PythonFailure } from '../../../services/gateway';
import type { PythonEditor } from '../../editor/python';
import { Note } from '../../inspector/fields/Frame';
import { notifyOf } from '../../ui/notices';
import styles from './page.module.css';

interface PythonAreaProps {
  /** The text that it opens with. */
  start: string;
  isSaved: boolean;
  failure?: PythonFailure;
  onChange: (text: string) => void;
}

export function PythonArea({ start, isSaved, failure, onChange }: PythonAreaProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const [text] = useState(start);
  const [editor, setEditor] = useState<PythonEditor>();
  const report = useEffectEvent(onChange);
  useEffect(() => {
    let made: PythonEditor | undefined;
    let isWanted = true;
    import('../../editor/python').then(({ createPythonEditor }) => {
      if (isWanted && host.current) setEditor((made = createPythonEditor(host.current, text, (now) => report(now))));
    }, notifyOf);
    return () => {
      isWanted = false;
      made?.dispose();
    };
  }, [text]);
  useEffect(() => {
    if (failure?.line) editor?.blame(failure.line);
  }, [editor, failure]);
  return (
    <div className={styles.python}>
      <div ref={host} />
      <Note>
        {editor
          ? `${isSaved ? 'Saved as you type.' : 'Not saved.'} Ctrl+M (on a Mac, Ctrl+Shift+M) lets Tab leave the editor.`
          : 'Opening the editor…'}
      </Note>
    </div>
  );
}
