import { Pencil, Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import formStyles from '../environment/form.module.css';
import { removeProperty } from '../environment/Properties';
import { useServer } from '../environment/server';
import { Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import shared from '../services/services.module.css';
import { Button, IconButton } from '../ui/Button';
import { openDialog } from '../ui/dialogs';
import { addressesFor } from './addresses';
import { ConnectionDialog } from './ConnectionDialog';
import { type DatabaseConnection, useConnections } from './connections';
import { ConnectionTest, tryAddress } from './ConnectionTest';
import { NO_SERVER } from './refusals';

const edit = (name?: string): void => openDialog((close) => <ConnectionDialog name={name} onClose={close} />);

function Line({ name, place, isHeld, isReady }: DatabaseConnection): ReactElement {
  const test = async (): Promise<string> =>
    tryAddress(name, (await addressesFor([{ connection: name }])).properties[name] ?? '');
  const kept = isReady
    ? 'Its password is kept until this page closes.'
    : 'Its password is asked for when it is needed.';
  return (
    <div role="group" aria-label={name} className={shared.asked}>
      <div className={formStyles.spread}>
        <div>
          <strong>{name}</strong> {place}
          <Note>{isHeld ? 'Held by the server.' : kept}</Note>
        </div>
        {!isHeld && <IconButton label={`Edit ${name}`} icon={Pencil} onClick={() => edit(name)} />}
        {!isHeld && <IconButton label={`Remove ${name}`} icon={X} onClick={() => removeProperty(name)} />}
      </div>
      <ConnectionTest key={place} test={test} />
    </div>
  );
}

export function Connections(): ReactElement {
  const [all, { offer }] = [useConnections(), useServer()];
  return (
    <section aria-label="Databases" className={shared.stack}>
      <div className={formStyles.spread}>
        <h3>Databases</h3>
        <Button icon={Plus} onClick={() => edit()}>
          Add a connection
        </Button>
      </div>
      {all.length === 0 && <Note>Connect to PostgreSQL or MariaDB, to read and load its tables.</Note>}
      {all.map((one) => (
        <Line key={one.name} {...one} />
      ))}
      {!offer && <ProblemText {...NO_SERVER} isCalm />}
    </section>
  );
}
