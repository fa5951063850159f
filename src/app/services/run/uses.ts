import { SluiceError } from '../../../errors/sluice-error';
import { sameName } from '../../../expression/column';
import type { Flow } from '../../../flow/flow';
import { isHiddenName } from '../../../govern/request';
import { during } from '../../../govern/system-parameters';
import { namesIn } from '../../../http/values';
import type { ServiceNode } from '../../../nodes/dq-service';
import type { CallNode } from '../../../nodes/govern-call';
import { isInDatabase } from '../../../nodes/in-database';
import { callsOut } from '../../../nodes/registry';
import type { ServiceDefinition } from '../../../services/definition';
import { activeEnvironment } from '../../environment/store';
import { GOVERN_CREDENTIALS, type EnvironmentValue, settingNamed } from '../../environment/values';
import type { PropertyUse } from './properties';
import { assertSendable, namesSent, placeholdersIn, valuesOfService } from './service-needs';

export interface Needs {
  uses: PropertyUse[];
  /** The execution parameters to ask for. */
  parameters: string[];
}

export const SYSTEM_PARAMETERS = Object.keys(
  during({ flow: '', session: 0, now: '' }, { parameters: {}, properties: {} }).parameters,
);

const PERIOD = /^ref(Start|End)Time/;

export const namesInRequest = ({ url, apiKey, apiSecret, proxy, path, parameters = [] }: CallNode): string[] =>
  namesIn(url, apiKey, apiSecret, ...Object.values(proxy ?? {}), path, ...parameters.map(({ value }) => String(value)));

/** The names in a call, other than those of its credentials. */
const namesShown = ({ url, proxy, path, parameters = [] }: CallNode): string[] =>
  namesIn(url, proxy?.url, path, ...parameters.map(({ value }) => String(value)));

/** Differs once the flow would be run with other settings. It is stored, so it has no credential's value. */
export function environmentOf(
  { nodes, services = [] }: Flow,
  settings: readonly EnvironmentValue[],
): string | undefined {
  const calls: CallNode[] = nodes.filter((node) => callsOut(node) && !node.service);
  const served = services.flatMap((service) =>
    nodes.filter((node) => node.service === service.name).map((node) => [service, node as ServiceNode] as const),
  );
  const shown = [
    ...calls.flatMap((call) => [...namesShown(call), ...(call.url ? [] : ['governUrl'])]),
    ...served.flatMap((use) => placeholdersIn(...use)).flatMap(({ name, isSecret }) => (isSecret ? [] : name)),
  ];
  const used = [
    ...shown,
    ...nodes.filter(isInDatabase).map(({ connection }) => connection),
    ...calls.flatMap(namesInRequest),
    ...served.flatMap((use) => namesSent(...use)),
  ];
  const taken = settings
    .filter(({ name }) => used.includes(name))
    .map(({ name, from, value }) => {
      const isPlain = from !== 'secret' && shown.includes(name) && !isHiddenName(name);
      return isPlain ? [name, value] : [name];
    });
  return taken.length > 0 ? JSON.stringify([activeEnvironment().id, taken]) : undefined;
}

function assertNoSecretShows(call: CallNode): void {
  const name = namesShown(call).find((one) => settingNamed(one)?.from === 'secret' && !isHiddenName(one));
  if (name === undefined) return;
  throw new SluiceError({
    node: call.name,
    cause: `It puts the secret ${name} into its request, from where it could reach the error table.`,
    remedy:
      'Make it a plain property, or give it a name that ends in Secret, Password or Token, which Sluice hides there.',
  });
}

/** Of the system's parameters, the user gives only the period. */
const periodsIn = (names: readonly string[]): string[] =>
  names.flatMap((name) => (SYSTEM_PARAMETERS.includes(name) && PERIOD.exec(name)?.[0]) || []);

function needsOfService(service: ServiceDefinition, node: ServiceNode): Needs {
  assertSendable(service, node);
  const { uses, parameters } = valuesOfService(service, node);
  const own = parameters.filter((name) => !SYSTEM_PARAMETERS.includes(name));
  return { uses, parameters: [...own, ...periodsIn(parameters)] };
}

/** A name is a system parameter, else a property of the environment, else a field. The user is asked for any other. */
function needsOfCall(node: CallNode, fields: readonly string[]): Needs {
  assertNoSecretShows(node);
  const { url, apiKey, apiSecret, proxy } = node;
  const [ofGovern, ofProxy] = [namesIn(apiKey, apiSecret), namesIn(proxy?.user, proxy?.password)];
  const names = namesInRequest(node);
  const isField = (name: string): boolean => name.startsWith('field:') || fields.some((field) => sameName(field, name));
  const given = names.filter((name) => !SYSTEM_PARAMETERS.includes(name) && (settingNamed(name) || !isField(name)));
  const properties = given.filter(
    (name) => settingNamed(name) || [...ofGovern, ...ofProxy].includes(name) || isHiddenName(name),
  );
  const usual = url ? [] : ['governUrl', ...(apiKey ? [] : GOVERN_CREDENTIALS)];
  return {
    uses: [...usual, ...properties].map((name) => ({
      name,
      addresses: [ofProxy.includes(name) ? (proxy?.url ?? '') : url || 'Govern'],
    })),
    parameters: [...given.filter((name) => !properties.includes(name)), ...periodsIn(names)],
  };
}

/** What a run of this flow needs. `fieldsOf` gives the fields that reach a call. */
export async function needsOfFlow(
  { nodes, services = [] }: Flow,
  fieldsOf: (node: string) => Promise<string[]>,
): Promise<Needs> {
  const all: Needs[] = [];
  for (const node of nodes.filter(callsOut)) {
    const service = services.find(({ name }) => name === node.service);
    if (service) all.push(needsOfService(service, node));
    else all.push(needsOfCall(node, namesInRequest(node).length > 0 ? await fieldsOf(node.name) : []));
  }
  const uses = all.flatMap((needs) => needs.uses);
  return {
    uses: [...new Set(uses.map(({ name }) => name))].map((name) => ({
      name,
      addresses: [...new Set(uses.flatMap((use) => (use.name === name ? use.addresses : [])))],
    })),
    parameters: [...new Set(all.flatMap(({ parameters }) => parameters))].filter(
      (name) => !uses.some((use) => use.name === name),
    ),
  };
}
