import { Copy } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { Registered } from '../../server/api';
import { hostedAt, type ServiceDefinition } from '../../services/definition';
import { addScript, saveService } from '../../workspace/registry.browser';
import { readScript } from '../../workspace/registry.browser';
import { storeNoun } from '../../workspace/active.browser';
import { Heading } from '../services/page/Heading';
import { ServiceEntries } from '../services/page/ServiceDetail';
import { openEntry } from '../services/page/store';
import { Printout } from '../services/Printout';
import { Button } from '../ui/Button';
import { notifyOf } from '../ui/notices';
import { server, useServer } from './server';

/** What came in by the server's REST API, if the server is there. */
export function useRegistered(): Registered | undefined {
  const { offer } = useServer();
  const [registered, setRegistered] = useState<Registered>();
  useEffect(() => void (offer && server().registered().then(setRegistered, notifyOf)), [offer]);
  return offer && registered;
}

export function ServerService({
  service,
  scripts,
}: { service: ServiceDefinition } & Pick<Registered, 'scripts'>): ReactElement {
  const script = scripts.find(({ module }) => module === hostedAt(service.location)?.module);
  async function copy(): Promise<void> {
    const isThere = script && (await readScript(script.module))?.source === script.source;
    if (script && !isThere) await addScript({ module: script.module, source: script.source });
    await saveService(service);
    openEntry({ kind: 'service', name: service.name });
  }
  return (
    <>
      <Heading title={service.name} about={`${service.location}. Registered on the server, and read-only here.`}>
        <Button icon={Copy} onClick={() => void copy().catch(notifyOf)}>
          Copy to this {storeNoun()}
        </Button>
      </Heading>
      <ServiceEntries service={service} />
      {script && <Printout label={`${script.module}.py`} text={script.source} />}
    </>
  );
}
