import type { ReactElement } from 'react';
import { counted } from '../../../errors/wording';
import { Button } from '../../ui/Button';
import { unlessEmpty } from '../field-edits';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame, Note } from './Frame';
import { listFrom } from './typed-values';
import { useDraft } from './use-draft';

interface ListInputProps {
  id: string;
  values: readonly string[];
  placeholder: string;
  onChange: (values: string[] | undefined) => void;
}

/** A list of texts, one on each line. */
export function ListInput({ id, values, placeholder, onChange }: ListInputProps): ReactElement {
  const [text, keep] = useDraft(values.join('\n'));
  const change = (typed: string): void => {
    const list = listFrom(typed, values);
    keep(typed, list.join('\n'));
    onChange(unlessEmpty(list));
  };
  return (
    <>
      <textarea
        id={id}
        className={styles.grows}
        value={text}
        placeholder={placeholder}
        spellCheck={false}
        onChange={({ target }) => change(target.value)}
      />
      {values.length === 1 && /[,;]/.test(text) && (
        <Note>
          This is one value.{' '}
          <Button variant="link" onClick={() => change(text.replaceAll(/[,;]\s*/g, '\n'))}>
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
