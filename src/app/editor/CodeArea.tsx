import {
  type ReactElement,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { CodeEditor, CodeState } from './monaco';
import styles from './SqlEditor.module.css';
import { apartFrom } from './tokens';

export type CodeAreaHandle = Pick<CodeEditor, 'insert'>;

interface CodeAreaProps extends CodeState {
  ref: Ref<CodeAreaHandle>;
  label: string;
  placeholder?: string;
  onChange: (text: string) => void;
}

/** Monaco, with a plain text area in its place until it has loaded, and for good if it cannot load. */
export function CodeArea({ ref, label, placeholder, text, columns, mistake, onChange }: CodeAreaProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const plain = useRef<HTMLTextAreaElement>(null);
  const [editor, setEditor] = useState<CodeEditor>();

  const report = useEffectEvent(onChange);
  const takeOver = useEffectEvent((made: CodeEditor) => {
    const area = plain.current;
    made.show({ text, columns, mistake });
    if (area && area === document.activeElement) made.focus(area.selectionStart, area.selectionEnd);
    setEditor(made);
  });
  useEffect(() => {
    let made: CodeEditor | undefined;
    let isWanted = true;
    void import('./monaco').then(({ createEditor }) => {
      if (!isWanted || !host.current) return;
      made = createEditor(host.current, label, (typed) => report(typed));
      takeOver(made);
    }, console.error);
    return () => {
      isWanted = false;
      made?.dispose();
    };
  }, [label]);
  useLayoutEffect(() => editor?.show({ text, columns, mistake }), [editor, text, columns, mistake]);

  useImperativeHandle(ref, () => ({
    insert(inserted, back) {
      const area = plain.current;
      if (!area) return editor?.insert(inserted, back);
      area.setRangeText(
        apartFrom(text.slice(0, area.selectionStart), inserted),
        area.selectionStart,
        area.selectionEnd,
        'end',
      );
      area.selectionEnd -= back;
      area.focus();
      onChange(area.value);
    },
  }));

  return (
    <div className={styles.area}>
      <div ref={host} />
      {!editor && (
        <textarea
          ref={plain}
          aria-label={label}
          className={styles.plain}
          value={text}
          spellCheck={false}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
      {text === '' && placeholder && (
        <code className={styles.placeholder} aria-hidden>
          Such as {placeholder}
        </code>
      )}
    </div>
  );
}
