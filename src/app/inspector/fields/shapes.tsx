import type { ReactElement } from 'react';
import type { Option } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { COMMON_DATE_FORMATS, COMMON_PATTERNS, dateExample } from './formats';
import { Frame } from './Frame';

type ShapeProps = EditorProps<string> & { options: readonly Option[]; example: string | undefined };

function ShapeEditor({ id, field, value, set, type, options, example }: ShapeProps): ReactElement {
  return (
    <Frame id={id} field={field}>
      <Picker
        id={id}
        label={field.label}
        value={value}
        placeholder="Choose one, or type your own"
        options={options}
        isCode
        onPick={set}
        onType={(text) => type(text || undefined)}
      />
      {example && <p className={styles.words}>{example}</p>}
    </Frame>
  );
}

export function PatternEditor(props: EditorProps<string>): ReactElement {
  const example = COMMON_PATTERNS.find(({ value }) => value === props.value)?.help;
  return <ShapeEditor {...props} options={COMMON_PATTERNS} example={example} />;
}

export function DateFormatEditor(props: EditorProps<string>): ReactElement {
  const example = dateExample(props.value ?? '');
  return <ShapeEditor {...props} options={COMMON_DATE_FORMATS} example={example && `Such as ${example}`} />;
}
