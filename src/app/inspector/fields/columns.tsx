import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { sameName } from '../../../expression/column';
import { IconButton } from '../../ui/Button';
import { asOptions } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { unlessEmpty } from '../field-edits';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame } from './Frame';

export function ColumnEditor({ id, field, value, columns, set }: EditorProps<string>): ReactElement {
  return (
    <Frame id={id} field={field}>
      <Picker
        id={id}
        label={field.label}
        value={value}
        placeholder="Choose a column"
        options={asOptions(columns)}
        onPick={set}
      />
    </Frame>
  );
}

export function NewColumnEditor({ id, field, value, columns, set, type }: EditorProps<string>): ReactElement {
  const overwritten = columns.find((column) => sameName(column, value ?? ''));
  return (
    <Frame id={id} field={field} note={overwritten && `It overwrites ${overwritten}.`}>
      <Picker
        id={id}
        label={field.label}
        value={value}
        placeholder="A new name, or a column"
        options={asOptions(columns)}
        onPick={set}
        onType={(text) => type(text || undefined)}
      />
    </Frame>
  );
}

export function ColumnsEditor({ id, field, value = [], columns, set }: EditorProps<string[]>): ReactElement {
  const others = columns.filter((column) => !value.some((picked) => sameName(picked, column)));
  return (
    <Frame id={id} field={field}>
      {value.length > 0 && (
        <ul className={styles.chips}>
          {value.map((column, index) => (
            <li key={index}>
              {column}
              <IconButton
                label={`Remove ${column}`}
                icon={X}
                onClick={() => {
                  set(unlessEmpty(value.toSpliced(index, 1)));
                  document.getElementById(id)?.focus();
                }}
              />
            </li>
          ))}
        </ul>
      )}
      <Picker
        id={id}
        label={field.label}
        placeholder={value.length > 0 ? 'Add another column' : 'Choose a column'}
        options={asOptions(others)}
        onPick={(column) => set([...value, column])}
      />
    </Frame>
  );
}
