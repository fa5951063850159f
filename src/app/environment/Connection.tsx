import { PlugZap } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { SluiceError } from '../../errors/sluice-error';
import { counted, listed } from '../../errors/wording';
import type { Named } from '../../govern/reading';
import { engine } from '../engine/client';
import { Waiting } from '../govern/Waiting';
import { isStandIn, STAND_IN_LABEL } from '../govern/stand-in';
import { Note } from '../inspector/fields/Frame';
import shared from '../services/services.module.css';
import { useTask } from '../services/use-task';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { FormRow, ShowSecret } from './form';
import { SecretInput } from './SecretInput';
import { serverAccess } from './server';
import { activeEnvironment } from './store';
import { CONNECTION, type EnvironmentValue, setProperty, settingNamed, useSettings } from './values';

const LABELS = ['Govern Instance URL', 'API Key', 'API Secret'];

async function test(): Promise<Named[]> {
  const server = await serverAccess();
  const properties = Object.fromEntries(CONNECTION.map((name) => [name, settingNamed(name)?.value ?? '']));
  const lacking = LABELS.filter((_, i) => !properties[CONNECTION[i] ?? '']);
  if (lacking.length > 0)
    throw new SluiceError({ cause: 'The connection is not complete.', remedy: `Fill in ${listed(lacking)}.` });
  return engine().governList({}, 'types', { properties, parameters: {}, server });
}

function Test(): ReactElement {
  const task = useTask<Named[]>();
  return (
    <>
      <div className={shared.row}>
        <Button icon={PlugZap} aria-disabled={task.isBusy} onClick={() => task.start(test)}>
          Test
        </Button>
        <output>
          {task.result && (
            <Status tone="passed">Connected. It lists {counted(task.result.length, 'asset type')}.</Status>
          )}
        </output>
      </div>
      <Waiting task={task} />
    </>
  );
}

/** The API key and secret of the environment in use. */
export function Credentials(): ReactElement {
  const [url, key, secret] = useSettings();
  const [isShown, setShown] = useState(false);
  if (isStandIn(url?.value)) return <Note>{STAND_IN_LABEL}</Note>;
  const field = (
    label: string,
    setting: EnvironmentValue | undefined,
    isPlain: boolean,
    note?: string,
  ): ReactElement => (
    <FormRow label={label} note={note}>
      {(id) => (
        <SecretInput
          id={id}
          isShown={isPlain}
          value={setting?.from === 'secret' ? (setting.value ?? '') : ''}
          placeholder={setting?.from === 'server' ? 'Held by the server' : undefined}
          onChange={({ target }) => setting && setProperty(setting.name, target.value)}
        />
      )}
    </FormRow>
  );
  return (
    <>
      {field('API Key', key, true)}
      {field(
        'API Secret',
        secret,
        isShown,
        "Both are in Govern's Profile > API Key. Sluice forgets what you type here when the URL changes, and when this page is closed or loaded again.",
      )}
      <ShowSecret checked={isShown} onChange={setShown} />
    </>
  );
}

export function Connection(): ReactElement {
  const connection = useSettings().slice(0, CONNECTION.length);
  const [url] = connection;
  return (
    <section aria-label="Govern connection" className={shared.stack}>
      <h3>Govern connection</h3>
      <FormRow label="Govern Instance URL" note={url?.from === 'server' && 'From the server, unless you type another.'}>
        {(id) => (
          <input
            id={id}
            spellCheck={false}
            value={activeEnvironment().governUrl}
            placeholder={url?.value ?? 'https://govern.example.com'}
            onChange={({ target }) => setProperty('governUrl', target.value)}
          />
        )}
      </FormRow>
      <Credentials />
      <FormRow>{() => <Test key={JSON.stringify(connection)} />}</FormRow>
    </section>
  );
}
