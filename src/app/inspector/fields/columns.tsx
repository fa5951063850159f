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
import { PickerField } from './PickerField';

export function ColumnEditor(props: EditorProps<string>): ReactElement {
  return <PickerField {...props} options={asOptions(props.columns)} placeholder="Choose a column" />;
}

export function NewColumnEditor(props: EditorProps<string>): ReactElement {
  const overwritten = props.columns.find((column) => sameName(column, props.value ?? ''));
  return (
    <PickerField
      {...props}
      options={asOptions(props.columns)}
      placeholder="A new name, or a column"
      takesAnyText
      meaning={overwritten && `It overwrites ${overwritten}.`}
    />
  );
}

type ColumnsProps = Pick<EditorProps<string[]>, 'id' | 'value' | 'columns' | 'set'> & { field: { label: string } };

export function ColumnsEditor({ id, field, value = [], columns, set }: ColumnsProps): ReactElement {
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
                repeats={false}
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
