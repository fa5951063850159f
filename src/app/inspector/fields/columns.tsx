import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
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
  const clearing = props.field.required ? undefined : 'Choose none';
  return (
    <PickerField {...props} options={asOptions(props.columns)} placeholder="Choose a column" clearing={clearing} />
  );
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

interface ChipsProps {
  names: readonly string[];
  onRemove: (index: number) => void;
  /** The id of what gets the focus when one goes. */
  returnTo: string;
}

export function Chips({ names, onRemove, returnTo }: ChipsProps): ReactNode {
  if (names.length === 0) return null;
  return (
    <ul className={styles.chips}>
      {names.map((name, index) => (
        <li key={index}>
          {name}
          <IconButton
            label={`Remove ${name}`}
            icon={X}
            repeats={false}
            onClick={() => {
              onRemove(index);
              document.getElementById(returnTo)?.focus();
            }}
          />
        </li>
      ))}
    </ul>
  );
}

type ColumnsProps = Pick<EditorProps<string[]>, 'id' | 'value' | 'columns' | 'set'> & { field: { label: string } };

export function ColumnsEditor({ id, field, value = [], columns, set }: ColumnsProps): ReactElement {
  const others = columns.filter((column) => !value.some((picked) => sameName(picked, column)));
  return (
    <Frame id={id} field={field}>
      <Chips names={value} returnTo={id} onRemove={(index) => set(unlessEmpty(value.toSpliced(index, 1)))} />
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
