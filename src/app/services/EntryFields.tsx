import { type ReactElement, type ReactNode, useId } from 'react';
import { Note } from '../inspector/fields/Frame';
import type { NamedEntry } from '../../services/definition';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';
import styles from './services.module.css';

interface EntryFieldsProps<Item> {
  entries: readonly Item[];
  control: (entry: Item, id: string) => ReactNode;
  /** By default, an entry's description. */
  note?: (entry: Item) => ReactNode;
}

/** A labelled control for each of a service's inputs, parameters or outputs. */
export function EntryFields<Item extends NamedEntry>({ entries, control, note }: EntryFieldsProps<Item>): ReactElement {
  const id = useId();
  return (
    <div className={styles.entries}>
      {entries.map((entry, index) => {
        const said = note ? note(entry) : entry.description;
        return (
          <div key={entry.name}>
            <label htmlFor={`${id}${index}`}>{entry.name}</label>
            {control(entry, `${id}${index}`)}
            {said && <Note>{said}</Note>}
          </div>
        );
      })}
    </div>
  );
}

interface ValueFieldsProps {
  entries: readonly (NamedEntry & { default?: string; choices?: string[]; isRequired?: boolean })[];
  values: Readonly<Record<string, string | number | boolean>> | undefined;
  onChange: (name: string, value: string) => void;
  /** Hides what is typed, unless it is plainly a user or an address. */
  isSecret?: boolean;
}

export function ValueFields({ entries, values, onChange, isSecret }: ValueFieldsProps): ReactElement {
  return (
    <EntryFields
      entries={entries}
      control={(entry, id) =>
        entry.choices ? (
          <Picker
            id={id}
            label={entry.name}
            value={String(values?.[entry.name] ?? '')}
            placeholder={entry.default ?? 'Not set'}
            options={asOptions(entry.choices)}
            onPick={(value) => onChange(entry.name, value)}
            onType={(value) => onChange(entry.name, value)}
          />
        ) : (
          <input
            id={id}
            type={isSecret && !/(user|url)$/i.test(entry.name) ? 'password' : 'text'}
            required={entry.isRequired}
            autoComplete="off"
            spellCheck={false}
            value={String(values?.[entry.name] ?? '')}
            placeholder={entry.default}
            onChange={({ target }) => onChange(entry.name, target.value)}
          />
        )
      }
    />
  );
}
