import { randomUUID } from 'node:crypto';
import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { isOneName, reservedNameProblem } from '../http/values';
import { type Hosted, hostedAt, namesOf, type ServiceDefinition } from '../services/definition';
import { builtInNamed } from '../services/lookup';
import type { Registered, RegisteredScript } from './api';
import { HttpRefusal } from './refusal';
import { readState, writeState } from './state';

/** The credentials that a definition spells out, each with the name of the property that stands for it. */
function typedCredentials({
  name,
  credentials,
}: ServiceDefinition): { key: string; property: string; value: string }[] {
  return Object.entries(credentials ?? {}).flatMap(([key, value]) =>
    value && !isOneName(value) ? { key, value, property: `${encodeURIComponent(name)}.${key}` } : [],
  );
}

function withoutSecrets(service: ServiceDefinition): ServiceDefinition {
  const named = typedCredentials(service).map(({ key, property }) => [key, `\${${property}}`]);
  return named.length > 0
    ? { ...service, credentials: { ...service.credentials, ...Object.fromEntries(named) } }
    : service;
}

function assertNotBuiltIn(name: string): void {
  if (!builtInNamed(name)) return;
  throw new HttpRefusal(409, `${name} is a built-in service, which cannot be changed.`, 'Use a name of your own.');
}

/** Refuses to take from a module a function that a service uses. */
function assertUnused({ services }: Registered, module: string, kept: string[]): void {
  const users = services.filter(({ location }) => {
    const used = hostedAt(location);
    return used?.module === module && !kept.includes(used.function);
  });
  if (users.length === 0) return;
  throw new HttpRefusal(
    409,
    `${listed(namesOf(users))} would lose a function of ${module}.`,
    'Delete those services first.',
  );
}

/** The scripts and services of the REST API. Every call reads the file and none waits, so no two changes interleave. */
export class RegistryFile {
  constructor(private readonly path: string) {
    readState(path);
  }

  /** With no password in it. */
  listing(): Registered {
    const { services, scripts } = readState(this.path);
    return { services: services.map(withoutSecrets), scripts };
  }

  /** The properties that the listing's credentials name. */
  credentials(): Record<string, string> {
    const typed = readState(this.path).services.flatMap(typedCredentials);
    return Object.fromEntries(typed.map(({ property, value }) => [property, value]));
  }

  script(module: string): RegisteredScript {
    const script = readState(this.path).scripts.find((other) => other.module === module);
    if (script) return script;
    throw new HttpRefusal(404, `There is no script ${module}.`, 'Add it, or look for its name in the catalog.');
  }

  assertHosts({ module, function: name }: Hosted): void {
    if (this.script(module).functions.includes(name)) return;
    throw new HttpRefusal(404, `${module} has no function ${name}.`, 'Look for it in the catalog.');
  }

  putScript(script: RegisteredScript): void {
    this.#replaceScript(script.module, [script]);
  }

  deleteScript(module: string): void {
    this.#replaceScript(this.script(module).module, []);
  }

  addService(definition: ServiceDefinition): ServiceDefinition {
    const { name, location, credentials } = definition;
    assertNotBuiltIn(name);
    const reserved = reservedNameProblem([location, credentials?.user, credentials?.password]);
    if (reserved) throw new SluiceError(reserved);
    const state = readState(this.path);
    if (namesOf(state.services).includes(name))
      throw new HttpRefusal(409, `There is a service ${name} already.`, 'Delete it first, or use another name.');
    const hosted = hostedAt(location);
    if (hosted) this.assertHosts(hosted);
    const service = { ...definition, id: randomUUID(), workspace: 'custom', version: 1 };
    writeState(this.path, { ...state, services: [...state.services, service] });
    return withoutSecrets(service);
  }

  deleteService(id: string): void {
    assertNotBuiltIn(id);
    const state = readState(this.path);
    const services = state.services.filter((service) => service.id !== id);
    if (services.length === state.services.length)
      throw new HttpRefusal(404, `No service has the id ${id}.`, 'Get the service by its name to see its id.');
    writeState(this.path, { ...state, services });
  }

  #replaceScript(module: string, replacement: [RegisteredScript] | []): void {
    const state = readState(this.path);
    assertUnused(state, module, replacement[0]?.functions ?? []);
    const others = state.scripts.filter((script) => script.module !== module);
    writeState(this.path, { ...state, scripts: [...others, ...replacement] });
  }
}
