import { FlaskConical, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { Connections } from '../databases/Connections';
import { isStandIn, STAND_IN_PROPERTIES } from '../govern/stand-in';
import { Note } from '../inspector/fields/Frame';
import { FormDialog, NameField } from '../services/FormDialog';
import { Heading } from '../services/page/Heading';
import page from '../services/page/page.module.css';
import shared from '../services/services.module.css';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/dialogs';
import { notify } from '../ui/notices';
import { Status } from '../ui/Status';
import { Connection } from './Connection';
import styles from './EnvironmentPage.module.css';
import { Properties } from './Properties';
import { useServer } from './server';
import {
  activeEnvironment,
  addEnvironment,
  editEnvironment,
  type Environment,
  removeEnvironment,
  useEnvironments,
} from './store';

function NameDialog({ of, onClose }: { of?: Environment; onClose: () => void }): ReactElement {
  const [typed, setTyped] = useState(of?.name ?? '');
  async function submit(): Promise<void> {
    const name = typed.trim();
    if (useEnvironments.getState().environments.some((other) => other.id !== of?.id && other.name === name))
      throw new SluiceError({ cause: `There is an environment ${name} already.`, remedy: 'Choose another name.' });
    (of ? editEnvironment : addEnvironment)({ name });
  }
  return (
    <FormDialog
      title={of ? 'Rename the environment' : 'New environment'}
      description="Such as Test or Production. The same flow can run in each."
      action="Save"
      {...{ submit, onClose }}
    >
      <NameField name={typed} onChange={setTyped} />
    </FormDialog>
  );
}

const askName = (of?: Environment): void => openDialog((close) => <NameDialog of={of} onClose={close} />);

function remove(environment: Environment): void {
  removeEnvironment(environment.id);
  notify({ text: `Deleted ${environment.name}.`, action: { label: 'Undo', run: () => addEnvironment(environment) } });
}

function Server(): ReactElement {
  const { offer } = useServer();
  return (
    <section aria-label="Server" className={shared.stack}>
      <h3>Server</h3>
      <Status tone={offer ? 'passed' : 'unknown'}>
        {offer ? 'Calls go through the Sluice server' : 'This browser makes calls by itself'}
      </Status>
      {offer ? (
        <Note>
          {offer.python
            ? `Scripts run on this computer's ${offer.python}.`
            : 'It found no python3, so scripts run in the browser.'}{' '}
          {offer.allowedHosts.length > 0 && `It may send the passwords that it holds to ${listed(offer.allowedHosts)}.`}
        </Note>
      ) : (
        <Note>
          A host must then accept calls from this page (CORS), no proxy can be set, and scripts have Python's standard
          library only. To lift these limits, start <code>sluice serve</code> and open the whole address that it prints.
        </Note>
      )}
    </section>
  );
}

export function EnvironmentPage(): ReactElement {
  const { environments } = useEnvironments();
  const active = activeEnvironment();
  const addStandIn = (): void =>
    addEnvironment({ name: 'Stand-in for Govern', governUrl: STAND_IN_PROPERTIES.governUrl });
  return (
    <div className={page.page}>
      <nav aria-label="Environments" className={page.list}>
        <h1>Environments</h1>
        <Button variant="primary" icon={Plus} onClick={() => askName()}>
          New environment
        </Button>
        <div>
          {environments.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              className={page.item}
              aria-current={id === active.id}
              onClick={() => useEnvironments.setState({ activeId: id })}
            >
              <span>{name}</span> <small>{id === active.id && 'In use'}</small>
            </button>
          ))}
        </div>
        {!environments.some(({ governUrl }) => isStandIn(governUrl)) && (
          <Button variant="quiet" icon={FlaskConical} onClick={addStandIn}>
            No account? Add the stand-in
          </Button>
        )}
      </nav>
      <div className={page.detail}>
        <div key={active.id} className={styles.sections}>
          <Heading title={active.name} about="Every flow in this browser runs with these values.">
            <Button icon={Pencil} onClick={() => askName(active)}>
              Rename
            </Button>
            {environments.length > 1 && (
              <Button icon={Trash2} onClick={() => remove(active)}>
                Delete
              </Button>
            )}
          </Heading>
          <Connection />
          <Connections />
          <Properties />
          <Server />
        </div>
      </div>
    </div>
  );
}
