import { type ReactElement, useState } from 'react';
import { sameName } from '../../../expression/column';
import type { ServiceNode } from '../../../nodes/dq-service';
import { CATEGORIES, type NamedEntry, outputsOf, RECORD_ID } from '../../../services/definition';
import { isBuiltIn, type Service } from '../../../services/lookup';
import { setValues } from '../../inspector/field-edits';
import { withEntry } from '../../inspector/with-entry';
import type { EditorProps } from '../../inspector/fields/editor';
import { Frame } from '../../inspector/fields/Frame';
import { Button } from '../../ui/Button';
import { asOptions } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { CATEGORY_LOOKS, rejectedBy } from '../categories';
import { EntryFields, ValueFields } from '../EntryFields';
import { RuleDialog } from '../RuleDialog';
import styles from '../services.module.css';
import { isDefaultValue, onlyChecks, settingsFor, withInput, withParameter, withRejected } from './edits';
import { useService } from './use-service';

type Props = EditorProps<Record<string, string>> & { node: ServiceNode };

/** A key that the service does not have stays in sight, so that it can be cleared. */
function withStrays<Item extends NamedEntry>(
  entries: readonly Item[] | null | undefined,
  set = {},
): (Item | NamedEntry)[] {
  const strays = Object.keys(set).filter((key) => !entries?.some(({ name }) => name === key));
  return [...(entries ?? []), ...strays.map((name) => ({ name }))];
}

export function InputsEditor({ id, node, field, value, columns }: Props): ReactElement {
  const service = useService(node);
  if (!service) return <></>;
  const map = (input: string, column: string): void =>
    setValues(node, settingsFor(node, withInput(node, service, input, column || undefined)), `${id}${input}`);
  return (
    <Frame field={field} note="">
      <EntryFields
        entries={withStrays(service.inputColumns, value).map((entry, place) =>
          place === 0 && onlyChecks(node) ? { ...entry, description: 'The column to check.' } : entry,
        )}
        control={({ name }, own) => (
          <Picker
            id={own}
            label={name}
            value={value?.[name]}
            placeholder="Choose a column"
            options={asOptions(columns)}
            onPick={(column) => map(name, column)}
            onType={(text) => map(name, text)}
          />
        )}
      />
    </Frame>
  );
}

const ABOUT_SECRETS = 'These are saved in the flow. Write a secret as ${apiKey}, and Run asks for its value.';

export function ParametersEditor({ id, node, field, value = {} }: Props): ReactElement {
  const service = useService(node);
  const [isSaving, setSaving] = useState(false);
  const offered = service?.parameters?.filter(({ name }) => !(onlyChecks(node) && isDefaultValue(service, name)));
  const entries = withStrays<NamedEntry>(offered, value);
  if (!service || entries.length === 0) return <></>;
  const save = (
    <Button variant="link" onClick={() => setSaving(true)}>
      Save as a rule
    </Button>
  );
  return (
    <Frame field={field} aside={!onlyChecks(node) && save} note={isBuiltIn(service) ? '' : ABOUT_SECRETS}>
      <ValueFields
        entries={entries}
        values={value}
        onChange={(name, text) =>
          setValues(node, settingsFor(node, withParameter(node, service, name, text)), `${id}${name}`)
        }
      />
      {isSaving && <RuleDialog service={service} parameters={value} onClose={() => setSaving(false)} />}
    </Frame>
  );
}

function outputEntries(service: Service): NamedEntry[] {
  const entries: NamedEntry[] = [
    ...service.outputColumns,
    { name: RECORD_ID, description: 'The number of the source row.' },
  ];
  return outputsOf(service).flatMap((output) => entries.find(({ name }) => name === output) ?? []);
}

export function OutputsEditor({ node, field, value, columns, type }: Props): ReactElement {
  const service = useService(node);
  if (!service) return <></>;
  const effectOf = ({ name }: NamedEntry): string | undefined => {
    const column = value?.[name];
    if (column === undefined) return undefined;
    return columns.some((other) => sameName(other, column)) ? `Overwrites ${column}.` : 'Adds a new column.';
  };
  return (
    <Frame field={field} note="Pick a column, or type a new one's name.">
      <EntryFields
        entries={withStrays(outputEntries(service), value)}
        note={effectOf}
        control={({ name }, own) => {
          const map = (column: string): void => type(withEntry(value, name, column || undefined));
          return (
            <Picker
              id={own}
              label={name}
              value={value?.[name]}
              placeholder="Not used"
              options={asOptions(columns)}
              onPick={map}
              onType={map}
            />
          );
        }}
      />
    </Frame>
  );
}

export function CategoriesEditor({ node, field }: Props): ReactElement {
  return (
    <Frame field={field}>
      <div role="group" aria-label={field.label} className={styles.checks}>
        {CATEGORIES.map((category) => (
          <label key={category}>
            <input
              type="checkbox"
              checked={rejectedBy(node).includes(category)}
              onChange={({ target }) => setValues(node, withRejected(node, category, target.checked))}
            />
            {CATEGORY_LOOKS[category].label}
          </label>
        ))}
      </div>
    </Frame>
  );
}
