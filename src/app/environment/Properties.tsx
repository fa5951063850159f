import { Plus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { SluiceError } from '../../errors/sluice-error';
import { useConnections } from '../databases/connections';
import { Note } from '../inspector/fields/Frame';
import { FormDialog, NameField } from '../services/FormDialog';
import shared from '../services/services.module.css';
import { Button, IconButton } from '../ui/Button';
import { TableHead, Tick } from './form';
import styles from './form.module.css';
import { SecretInput } from './SecretInput';
import { activeEnvironment, editEnvironment, keepSecret, useSecrets } from './store';
import { CONNECTION, type EnvironmentValue, setProperty, useSettings } from './values';

const PLAINLY_SECRET = /(secret|passwor[dt]|pwd?|token|api_?key)$/i;
const ADDRESS_WITH_PASSWORD = /^\s*(postgres(ql)?|mysql|mariadb):\/\/[^/]*:.*@/;
const KEPT = { environment: 'In this browser', secret: 'Secret, until this page closes', server: 'On the server' };

function addProperty(name: string, value: string, isSecret: boolean): void {
  const { properties } = activeEnvironment();
  if (/[${}]|^field:/.test(name))
    throw new SluiceError({
      cause: 'A name cannot hold $, { or }, or start with field:.',
      remedy: 'Type the name alone.',
    });
  if (
    [...CONNECTION, ...properties.map((other) => other.name)].some(
      (other) => other.toLowerCase() === name.toLowerCase(),
    )
  )
    throw new SluiceError({ cause: `This environment has ${name} already.`, remedy: 'Change its value on the page.' });
  editEnvironment({ properties: [...properties, isSecret ? { name } : { name, value: '' }] });
  setProperty(name, value);
}

export function removeProperty(name: string): void {
  keepSecret(name, undefined);
  editEnvironment({ properties: activeEnvironment().properties.filter((other) => other.name !== name) });
}

function NewProperty({ onClose }: { onClose: () => void }): ReactElement {
  const [[name, setName], [value, setValue], [isTicked, setTicked]] = [useState(''), useState(''), useState(false)];
  const isSecret = isTicked || PLAINLY_SECRET.test(name.trim()) || ADDRESS_WITH_PASSWORD.test(value);
  return (
    <FormDialog
      title="Add a property"
      description="A flow uses it as ${name}, and holds only the name."
      action="Add"
      submit={async () => addProperty(name.trim(), value, isSecret)}
      onClose={onClose}
    >
      <NameField name={name} onChange={setName} />
      <Tick checked={isSecret} onChange={setTicked}>
        Secret: hide its value, and never store it
      </Tick>
      <label className={shared.labelled}>
        Value
        <SecretInput isShown={!isSecret} value={value} onChange={({ target }) => setValue(target.value)} />
      </label>
    </FormDialog>
  );
}

function Line({ name, from, value = '', address }: EnvironmentValue & { address?: string }): ReactElement {
  const change = (text: string): void => (address ? keepSecret(name, text, address) : setProperty(name, text));
  const remove = (): void => (address ? keepSecret(name, undefined, address) : removeProperty(name));
  return (
    <tr>
      <th scope="row">
        <code>{name}</code>
      </th>
      <td>
        {from === 'server' ? (
          'Held by the server'
        ) : (
          <SecretInput
            aria-label={`Value of ${name}`}
            isShown={from === 'environment'}
            value={value}
            placeholder={from === 'secret' ? 'Run asks for it' : undefined}
            onChange={({ target }) => change(target.value)}
          />
        )}
        {address && <Note>Only for {address}</Note>}
      </td>
      <td>{KEPT[from]}</td>
      <td>{from !== 'server' && <IconButton label={`Remove ${name}`} icon={X} onClick={remove} />}</td>
    </tr>
  );
}

export function Properties(): ReactElement {
  const [isAdding, setAdding] = useState(false);
  const typed = useSecrets().secrets.filter(
    ({ environment, address }) => address && environment === activeEnvironment().id,
  );
  const shownAbove = [...CONNECTION, ...useConnections().map(({ name }) => name)];
  const lines: (EnvironmentValue & { address?: string })[] = [
    ...useSettings().filter(({ name }) => !shownAbove.includes(name)),
    ...typed
      .map((secret) => ({ ...secret, from: 'secret' as const }))
      .sort((a, b) => `${a.address} ${a.name}`.localeCompare(`${b.address} ${b.name}`)),
  ];
  return (
    <section aria-label="Properties" className={shared.stack}>
      <div className={styles.spread}>
        <h3>Properties</h3>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          Add a property
        </Button>
      </div>
      {lines.length === 0 ? (
        <Note>Add a value that differs between environments, or a password, and use it in a call as {'${name}'}.</Note>
      ) : (
        <table className={styles.table}>
          <TableHead titles={['Name', 'Value', 'Kept', 'Remove']} />
          <tbody>
            {lines.map((line) => (
              <Line key={`${line.name} ${line.address}`} {...line} />
            ))}
          </tbody>
        </table>
      )}
      {isAdding && <NewProperty onClose={() => setAdding(false)} />}
    </section>
  );
}
