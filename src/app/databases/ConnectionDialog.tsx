import { type ComponentProps, type ReactElement, useRef, useState } from 'react';
import { placeIn } from '../../connectors/address';
import { FormRow } from '../environment/form';
import { SecretInput } from '../environment/SecretInput';
import { activeEnvironment } from '../environment/store';
import { Segmented } from '../inspector/controls/Segmented';
import fields from '../inspector/fields/fields.module.css';
import { FormDialog } from '../services/FormDialog';
import { Button } from '../ui/Button';
import { type AddressForm, addressOf, BLANK, formOf } from './address-form';
import { assertFreeName, formFor, saveConnection } from './connections';
import { ConnectionTest, tryAddress } from './ConnectionTest';
import styles from './databases.module.css';

const SYSTEMS = [
  { value: 'postgres', label: 'PostgreSQL' },
  { value: 'mysql', label: 'MySQL or MariaDB' },
] as const;

const ENCRYPTION = {
  '': 'Verified, unless on this computer',
  'verify-full': 'Always verified',
  require: 'On, but trust any certificate',
  disable: 'Off',
};

interface Props {
  /** Without one, it is a new connection. */
  name?: string;
  /** Work waits for it, so it is saved only once it connects. */
  isNeeded?: boolean;
  /** With its name, once it is saved. */
  onClose: (saved?: string) => void;
}

export function ConnectionDialog({ name: given, isNeeded, onClose }: Props): ReactElement {
  const [typedName, setName] = useState(given ?? '');
  const [known] = useState(() => (given === undefined ? BLANK : formFor(given)));
  const [form, setForm] = useState(known);
  const [pasted, setPasted] = useState<string>();
  const saved = useRef<string>(undefined);
  const name = given ?? typedName.trim();
  const lacksPassword = isNeeded && known !== BLANK;
  const whole = (): AddressForm => (pasted === undefined ? form : formOf(name || 'that you pasted', pasted));
  const test = async (): Promise<string> => tryAddress(name || 'new', addressOf(whole()));
  async function submit(): Promise<void> {
    if (given === undefined) assertFreeName(name);
    if (isNeeded) await test();
    saveConnection(name, whole());
    saved.current = name;
  }
  function switchWay(): void {
    if (placeIn(pasted)) setForm(whole());
    setPasted(pasted === undefined ? '' : undefined);
  }
  const input = (key: keyof AddressForm, more?: ComponentProps<typeof SecretInput>): ReactElement => (
    <SecretInput
      isShown
      value={form[key]}
      onChange={({ target }) => setForm({ ...form, [key]: target.value })}
      {...more}
    />
  );
  const password = <FormRow label="Password">{(id) => input('password', { id, isShown: false })}</FormRow>;
  const dialog = { action: isNeeded ? 'Connect' : 'Save', submit, onClose: () => onClose(saved.current) };
  const forgets = 'The password is kept until this page is closed or loaded again.';
  if (lacksPassword) {
    return (
      <FormDialog
        title={`Sign in to ${name}`}
        description={`As ${form.user}, to ${form.database} on ${form.host}. ${forgets}`}
        {...dialog}
      >
        {password}
      </FormDialog>
    );
  }
  return (
    <FormDialog
      title={given === undefined ? 'New connection' : `The connection ${name}`}
      description={`It belongs to the environment ${activeEnvironment().name}, and a flow holds only its name. ${forgets}`}
      {...dialog}
    >
      <div className={styles.form}>
        {given === undefined && (
          <FormRow label="Name">
            {(id) => (
              <input
                id={id}
                required
                pattern=".*\S.*"
                placeholder="Such as sales"
                value={typedName}
                onChange={({ target }) => setName(target.value)}
              />
            )}
          </FormRow>
        )}
        {pasted === undefined ? (
          <>
            <FormRow label="Kind">
              {() => (
                <Segmented
                  label="Kind"
                  choices={SYSTEMS}
                  value={form.system}
                  onChange={(system) => setForm({ ...form, system })}
                />
              )}
            </FormRow>
            <FormRow label="Host">
              {(id) => input('host', { id, required: true, placeholder: 'db.example.com' })}
            </FormRow>
            <FormRow label="Port">
              {(id) =>
                input('port', { id, pattern: '\\s*\\d*\\s*', placeholder: form.system === 'mysql' ? '3306' : '5432' })
              }
            </FormRow>
            <FormRow label="Database">{(id) => input('database', { id, required: true })}</FormRow>
            <FormRow label="User">{(id) => input('user', { id, required: true })}</FormRow>
            {password}
            <FormRow label="Encryption">
              {(id) => (
                <select
                  id={id}
                  className={fields.select}
                  value={form.sslmode}
                  onChange={({ target }) => setForm({ ...form, sslmode: target.value })}
                >
                  {Object.entries(ENCRYPTION).map(([value, label]) => (
                    <option key={value} value={value}>
                      {label}
                    </option>
                  ))}
                </select>
              )}
            </FormRow>
            {(form.sslmode === 'verify-full' || known.sslrootcert) && (
              <FormRow label="Authority's file">
                {(id) => input('sslrootcert', { id, placeholder: 'Only for a private authority' })}
              </FormRow>
            )}
          </>
        ) : (
          <FormRow label="Address">
            {(id) => (
              <SecretInput
                id={id}
                required
                placeholder="postgres://USER:PASSWORD@HOST/DATABASE"
                value={pasted}
                onChange={({ target }) => setPasted(target.value)}
              />
            )}
          </FormRow>
        )}
      </div>
      <ConnectionTest key={JSON.stringify([form, pasted])} test={test}>
        <Button variant="link" onClick={switchWay}>
          {pasted === undefined ? 'Paste an address' : 'Fill in a form'}
        </Button>
      </ConnectionTest>
    </FormDialog>
  );
}
