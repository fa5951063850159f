import type { ComponentProps, ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Picker } from '../../ui/Picker';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame } from './Frame';

type PickerFieldProps = Pick<EditorProps<string>, 'id' | 'field' | 'value' | 'set' | 'type'> &
  Pick<ComponentProps<typeof Picker>, 'options' | 'placeholder' | 'isCode'> & {
    /** Whether a text that is not among the options is a value too. */
    takesAnyText?: boolean;
    /** What the value means. */
    meaning?: string;
    /** The words of a link that takes the value away. */
    clearing?: string;
  };

export function PickerField(props: PickerFieldProps): ReactElement {
  const { id, field, value, set, type, options, placeholder, isCode, takesAnyText, meaning, clearing } = props;
  const onType = takesAnyText ? (text: string): void => type(text || undefined) : undefined;
  return (
    <Frame id={id} field={field}>
      <Picker {...{ id, value, options, placeholder, isCode, onType }} label={field.label} onPick={set} />
      {meaning && <p className={styles.words}>{meaning}</p>}
      {clearing && value && (
        <p>
          <Button variant="link" onClick={() => set(undefined)}>
            {clearing}
          </Button>
        </p>
      )}
    </Frame>
  );
}
