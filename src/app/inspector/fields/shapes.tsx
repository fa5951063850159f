import type { ReactElement } from 'react';
import type { EditorProps } from './editor';
import { COMMON_DATE_FORMATS, COMMON_PATTERNS, dateExample } from './formats';
import { PickerField } from './PickerField';

const SHAPE = { placeholder: 'Choose one, or type your own', isCode: true, takesAnyText: true };

export function PatternEditor(props: EditorProps<string>): ReactElement {
  const example = COMMON_PATTERNS.find(({ value }) => value === props.value)?.help;
  return <PickerField {...props} {...SHAPE} options={COMMON_PATTERNS} meaning={example} />;
}

export function DateFormatEditor(props: EditorProps<string>): ReactElement {
  const example = dateExample(props.value ?? '');
  return <PickerField {...props} {...SHAPE} options={COMMON_DATE_FORMATS} meaning={example && `Such as ${example}`} />;
}
