import type { ClipboardEvent, ReactElement } from 'react';
import { counted } from '../../../errors/wording';
import { Button } from '../../ui/Button';
import { unlessEmpty } from '../field-edits';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame, Note } from './Frame';
import { cellLines, listFrom, splitList } from './typed-values';
import { useDraft } from './use-draft';

interface ListInputProps {
  id?: string;
  /** Where no label names it. */
  label?: string;
  values: readonly string[];
  placeholder: string;
  onChange: (values: string[] | undefined) => void;
}

/** A list of texts, one on each line. */
export function ListInput({ id, label, values, placeholder, onChange }: ListInputProps): ReactElement {
  const [text, keep] = useDraft(values.join('\n'));
  const change = (typed: string): void => {
    const list = listFrom(typed, values);
    keep(typed, list.join('\n'));
    onChange(unlessEmpty(list));
  };
  const paste = (event: ClipboardEvent<HTMLTextAreaElement>): void => {
    const area = event.currentTarget;
    event.preventDefault();
    area.setRangeText(
      cellLines(event.clipboardData.getData('text/plain')),
      area.selectionStart,
      area.selectionEnd,
      'end',
    );
    change(area.value);
  };
  return (
    <>
      <textarea
        id={id}
        aria-label={label}
        className={styles.grows}
        value={text}
        placeholder={placeholder}
        spellCheck={false}
        onChange={({ target }) => change(target.value)}
        onPaste={paste}
      />
      {values.length === 1 && /[,;]/.test(text) && (
        <Note>
          This is one value.{' '}
          <Button variant="link" onClick={() => change(splitList(text))}>
            Split it into several
          </Button>
        </Note>
      )}
    </>
  );
}

export function ValuesEditor({
  id,
  field,
  value = [],
  type,
}: EditorProps<(string | number | boolean)[]>): ReactElement {
  return (
    <Frame id={id} field={field} aside={<Note>{counted(value.length, 'value')}</Note>}>
      <ListInput
        id={id}
        values={value.map(String)}
        placeholder={'One on each line.\nYou can paste a column from a spreadsheet.'}
        onChange={type}
      />
    </Frame>
  );
}
