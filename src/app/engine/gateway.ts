import { SluiceError } from '../../errors/sluice-error';
import { instanceOf, proxyAddressOf } from '../../govern/instance';
import type { GovernConnection } from '../../govern/reading';
import { standIn } from '../../govern/stand-in';
import { serverClient } from '../../server/client';
import { hostedAt, type ServiceDefinition } from '../../services/definition';
import { browserSender } from '../../services/fetch.browser';
import type { Gateway } from '../../services/gateway';
import { hostOf } from '../../services/templates';
import { isEmpty, type Reach, reachOf, STAND_IN_HOST, unagreed } from '../../workspace/consents.browser';
import { scriptSource } from '../../workspace/registry.browser';
import { remedyForPackage } from '../environment/package-remedy';
import type { FlowRef, PagePython, Supplied } from './requests';

export function refuseUnagreed(what: string): never {
  throw new SluiceError({ cause: `You have not agreed to ${what}.`, remedy: 'Press Run again to see it and agree.' });
}

/** The worker's only way out. It opens to nothing but `reach`. */
function gatewayWithin(
  { destinations, scripts }: Reach,
  { server, ...values }: Supplied,
  python?: PagePython,
): Gateway {
  const send = server ? serverClient(location.origin, server.token).send : browserSender();
  function assertAllowed({ host }: URL): void {
    if (!destinations.some((allowed) => allowed.host === host)) refuseUnagreed(`calls to ${host}`);
  }
  return {
    ...values,
    assertAllowed,
    async send(request, signal) {
      assertAllowed(new URL(request.url));
      if (new URL(request.url).host === STAND_IN_HOST) return standIn(request);
      if (request.proxy) assertAllowed(new URL(request.proxy.url));
      return send(request, signal);
    },
    scripts: {
      packageRemedy: (name) => remedyForPackage(name, server?.hasPython),
      source: async (name) => scripts.find(({ module }) => module === name)?.source ?? refuseUnagreed(`${name}.py`),
      async ask(request, signal) {
        signal.throwIfAborted();
        if (!python) refuseUnagreed(`${request.module}.py`);
        const end = (): void => python.end();
        signal.addEventListener('abort', end);
        return python.ask(request).finally(() => signal.removeEventListener('abort', end));
      },
    },
  };
}

/** The page's word is not taken for the user's: consent is read from the storage. */
export async function gatewayOfRun({ id, flow }: FlowRef, supplied: Supplied, python: PagePython): Promise<Gateway> {
  const reach = await reachOf(flow, supplied);
  if (!isEmpty(await unagreed({ id, flow }, reach))) refuseUnagreed('all that this flow sends or runs');
  return gatewayWithin(reach, supplied, python);
}

/** A test is of a service that the user has in view, with a row that they typed. */
export async function gatewayOfTest(
  { name, location }: ServiceDefinition,
  supplied: Supplied,
  python: PagePython,
): Promise<Gateway> {
  const reach: Reach = { destinations: [], scripts: [] };
  const module = hostedAt(location)?.module;
  if (module) reach.scripts.push({ module, source: await scriptSource(module) });
  else reach.destinations.push({ node: name, host: hostOf(location, supplied), address: location });
  return gatewayWithin(reach, supplied, python);
}

/** For one call that the user asked for. It opens to that instance and its proxy. */
export function gatewayOfCall(connection: GovernConnection, supplied: Supplied): Gateway {
  const call = { ...connection, name: 'Govern' };
  const hosts = [instanceOf(call, supplied).address, proxyAddressOf(call, supplied)].flatMap((url) => url?.host ?? []);
  const destinations = hosts.map((host) => ({ node: call.name, host, address: host }));
  return gatewayWithin({ destinations, scripts: [] }, supplied);
}
