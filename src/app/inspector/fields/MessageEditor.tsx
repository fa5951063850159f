import { type ReactElement, useRef } from 'react';
import { asOptions } from '../../ui/options';
import { PickerMenu } from '../../ui/Picker';
import { useExample } from '../live/rule-effect';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame } from './Frame';

export function MessageEditor({ id, field, value = '', columns, set, type }: EditorProps<string>): ReactElement {
  const input = useRef<HTMLTextAreaElement>(null);
  const example = useExample();
  const place = example?.row ? `Row ${example.row}${example.file ? ` of ${example.file}` : ''}: ` : '';
  const insert = (column: string): void => {
    const area = input.current;
    if (!area) return;
    area.setRangeText(`\${${column}}`, area.selectionStart, area.selectionEnd, 'end');
    area.focus();
    set(area.value);
  };
  return (
    <Frame
      id={id}
      field={field}
      note={example ? `${place}${example.message}` : field.help}
      aside={<PickerMenu label="Insert a value" options={asOptions(columns)} onPick={insert} />}
    >
      <textarea
        id={id}
        ref={input}
        rows={2}
        className={styles.grows}
        value={value}
        placeholder={field.placeholder}
        onChange={({ target }) => type(target.value || undefined)}
      />
    </Frame>
  );
}
