import { type ReactElement, type ReactNode, useId } from 'react';
import type { Problem } from '../../../errors/sluice-error';
import { hostedAt, type ServiceDefinition } from '../../../services/definition';
import { Segmented } from '../../inspector/controls/Segmented';
import { Note } from '../../inspector/fields/Frame';
import { ProblemText } from '../../inspector/ProblemNote';
import { EntryList } from './EntryList';
import styles from './page.module.css';

const LISTS = [
  { key: 'inputColumns', noun: 'Input', prefix: 'in_' },
  { key: 'outputColumns', noun: 'Output', prefix: 'out_' },
  { key: 'parameters', noun: 'Parameter', prefix: '' },
  { key: 'tags', noun: 'Tag', prefix: '' },
] as const;

const SENDING = [
  { value: 'batches', label: 'In batches', keys: { sendFullDataSet: false, batchSize: null } },
  { value: 'all', label: 'All at once', keys: { sendFullDataSet: true, batchSize: null } },
  { value: 'single', label: 'One by one', keys: { sendFullDataSet: false, batchSize: 1 } },
];

const FORMATS = [
  { value: false, label: 'CSV' },
  { value: true, label: 'JSON' },
];

interface DefinitionFieldsProps {
  draft: ServiceDefinition;
  problems: readonly Problem[];
  change: (keys: Partial<ServiceDefinition>) => void;
}

export function DefinitionFields({ draft, problems, change }: DefinitionFieldsProps): ReactElement {
  const id = useId();
  const { credentials, sendFullDataSet, batchSize } = draft;
  const row = (key: keyof ServiceDefinition, label: string, control: ReactNode, note?: string): ReactElement => (
    <div key={key} className={styles.formRow}>
      <label htmlFor={id + key}>{label}</label>
      <div>
        {control}
        {note && <Note>{note}</Note>}
        {problems.map(
          // The form shows no JSON key, and a problem stands under its own field.
          ({ field, cause, remedy }, index) =>
            field === key && (
              <ProblemText key={index} cause={cause.replace(`"${key}" is`, 'This is')} remedy={remedy} />
            ),
        )}
      </div>
    </div>
  );
  const text = (key: 'name' | 'description' | 'location', label: string, note?: string): ReactElement => {
    const isWrong = problems.some(({ field }) => field === key);
    const input = (
      <input
        id={id + key}
        value={draft[key] ?? ''}
        aria-invalid={isWrong}
        onChange={({ target }) => change({ [key]: key === 'description' ? target.value : target.value.trimStart() })}
      />
    );
    return row(key, label, input, note);
  };
  const credential = (key: 'user' | 'password', label: string): ReactElement => (
    <input
      aria-label={label}
      placeholder={label}
      type={key === 'user' || credentials?.password?.startsWith('${') ? 'text' : 'password'}
      autoComplete={key === 'user' ? 'off' : 'new-password'}
      value={credentials?.[key] ?? ''}
      onChange={({ target }) => change({ credentials: { ...credentials, [key]: target.value } })}
    />
  );
  return (
    <>
      {text('name', 'Name')}
      {text('description', 'Description')}
      {text(
        'location',
        'Location',
        "A web address, or /idq/custom/MODULE/idq_FUNCTION for a script's function. Write a key in it as ${apiKey}, and Run asks for its value.",
      )}
      {LISTS.map(({ key, ...list }) =>
        row(
          key,
          `${list.noun}s`,
          <EntryList {...list} entries={draft[key] ?? []} onChange={(entries) => change({ [key]: entries })} />,
        ),
      )}
      {row(
        'batchSize',
        'Rows are sent',
        <Segmented
          label="Rows are sent"
          choices={SENDING}
          value={sendFullDataSet ? 'all' : batchSize === 1 ? 'single' : 'batches'}
          onChange={(way) => change({ ...SENDING.find(({ value }) => value === way)?.keys })}
        />,
        'Only a row that is sent by itself may be answered with several rows.',
      )}
      {row(
        'supportsJson',
        'Format',
        <Segmented
          label="Format"
          choices={FORMATS}
          value={draft.supportsJson ?? false}
          onChange={(supportsJson) => change({ supportsJson })}
        />,
      )}
      {!hostedAt(draft.location) &&
        row(
          'credentials',
          'Sign-in',
          <div className={styles.pair}>
            {credential('user', 'User')}
            {credential('password', 'Password')}
          </div>,
          'For basic authentication. They are kept until this tab closes; the definition holds only a ${property} for each.',
        )}
    </>
  );
}
