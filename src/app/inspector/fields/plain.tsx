import type { ReactElement } from 'react';
import { Status } from '../../ui/Status';
import { Segmented } from '../controls/Segmented';
import { Switch } from '../controls/Switch';
import { ProblemText } from '../ProblemNote';
import type { EditorProps } from './editor';
import { Frame } from './Frame';
import { boundFrom, limitFrom } from './typed-values';
import { useDraft } from './use-draft';

export function TextEditor({ id, field, value = '', type }: EditorProps<string>): ReactElement {
  return (
    <Frame id={id} field={field}>
      <input
        id={id}
        value={value}
        placeholder={field.placeholder}
        onChange={({ target }) => type(target.value || undefined)}
      />
    </Frame>
  );
}

export function ToggleEditor({ id, field, value = false, set }: EditorProps<boolean>): ReactElement {
  return <Frame id={id} field={field} aside={<Switch id={id} checked={value} onChange={set} />} />;
}

export function ChoiceEditor({ field, value, set }: EditorProps<string>): ReactElement {
  const { label, choices = [] } = field;
  const row = <Segmented label={label} choices={choices} value={value} onChange={set} />;
  return choices.length > 2 ? <Frame field={field}>{row}</Frame> : <Frame field={field} aside={row} />;
}

export function SeverityEditor({
  field,
  value,
  set,
}: Pick<EditorProps<string>, 'field' | 'value' | 'set'>): ReactElement {
  const choices = (field.choices ?? []).map((choice) => ({
    ...choice,
    label: (
      <>
        <Status tone={choice.value === 'warn' ? 'warned' : 'rejected'} />
        {choice.label}
      </>
    ),
  }));
  return (
    <Frame field={field}>
      <Segmented label={field.label} choices={choices} value={value} onChange={set} />
    </Frame>
  );
}

export function BoundEditor({ id, field, value = '', type }: EditorProps<number | string>): ReactElement {
  const [text, keep] = useDraft(String(value));
  const change = (typed: string): void => {
    const bound = boundFrom(typed);
    keep(typed, String(bound ?? ''));
    type(bound);
  };
  const input = <input id={id} value={text} placeholder="No bound" onChange={({ target }) => change(target.value)} />;
  return <Frame id={id} field={field} aside={input} />;
}

export function ErrorLimitEditor({ id, field, value, type }: EditorProps<number | string>): ReactElement {
  const [text, keep] = useDraft(String(value ?? ''));
  const isLimit = (typed: string): boolean => field.schema.optional().safeParse(limitFrom(typed)).success;
  const change = (typed: string): void => {
    keep(typed, String((isLimit(typed) ? limitFrom(typed) : value) ?? ''));
    if (isLimit(typed)) type(limitFrom(typed));
  };
  const input = (
    <input
      id={id}
      value={text}
      placeholder={field.placeholder}
      aria-invalid={!isLimit(text)}
      onChange={({ target }) => change(target.value)}
    />
  );
  return (
    <Frame id={id} field={field} aside={input}>
      {!isLimit(text) && (
        <ProblemText
          cause={`This is no limit, so ${value === undefined ? 'there is none' : `it stays at ${value}`}.`}
          remedy="Type a whole number, or a percentage such as 2.5%."
        />
      )}
    </Frame>
  );
}
