import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { hostedAt, type ServiceDefinition } from '../services/definition';
import { builtInNamed } from '../services/lookup';
import { store, storeNoun } from './active.browser';
import type { ScriptRecord, ServiceRule } from './records';
import type { Library } from './store';

export interface Registry {
  services: ServiceDefinition[];
  rules: ServiceRule[];
  scripts: ScriptRecord[];
}

const byName = <T extends { name: string }>(all: T[]): T[] => all.toSorted((a, b) => (a.name < b.name ? -1 : 1));

const without = <T extends { name: string }>(all: T[], name?: string): T[] => all.filter((one) => one.name !== name);

const scriptIn = ({ scripts }: Library, name: string): ScriptRecord | undefined =>
  scripts.find(({ module }) => module === name);

export async function readRegistry(): Promise<Registry> {
  const { services, serviceRules, scripts } = await store.readLibrary();
  return { services: byName(services), rules: byName(serviceRules), scripts };
}

/** Services and rules are picked from one list, so they share their names. */
function assertFree(name: string, { services, serviceRules }: Library): void {
  const remedy = 'Choose another name.';
  if (builtInNamed(name.toLowerCase()))
    throw new SluiceError({ field: 'name', cause: `${name} is built in, and cannot be replaced.`, remedy });
  if ([...services, ...serviceRules].some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw new SluiceError({ field: 'name', cause: `There is a service or a rule called ${name} already.`, remedy });
}

function assertUnused(name: string, users: { name: string }[]): void {
  if (users.length === 0) return;
  const names = listed(byName(users).map((user) => user.name));
  throw new SluiceError({ cause: `${name} is used by ${names}.`, remedy: `Delete ${names} first.` });
}

function addService(library: Library, service: ServiceDefinition, id?: ServiceDefinition['id']): void {
  assertFree(service.name, library);
  library.services.push({ ...service, id: id ?? service.id ?? crypto.randomUUID() });
}

/** `was` is an edited service as its form found it. Its rules follow a new name, and flows know it again by its id. */
export const saveService = (service: ServiceDefinition, was?: ServiceDefinition): Promise<void> =>
  store.editLibrary((library) => {
    if (was) {
      if (JSON.stringify(library.services.find(({ name }) => name === was.name) ?? was) !== JSON.stringify(was))
        throw new SluiceError({
          cause: `Another tab changed ${was.name} after this form was opened, so nothing was saved.`,
          remedy: 'Cancel, and edit it again.',
        });
      library.services = without(library.services, was.name);
      for (const rule of library.serviceRules) if (rule.service === was.name) rule.service = service.name;
    }
    addService(library, service, was?.id);
  });

export const deleteService = (name: string): Promise<void> =>
  store.editLibrary((library) => {
    const users = library.serviceRules.filter(({ service }) => service === name);
    assertUnused(name, users);
    library.services = without(library.services, name);
  });

/** A `custom` service that only a flow had is registered too, since the rule needs it. */
export const saveRule = (rule: ServiceRule, custom?: ServiceDefinition, replaces?: string): Promise<void> =>
  store.editLibrary((library) => {
    if (custom && !library.services.some(({ name }) => name === custom.name)) addService(library, custom);
    library.serviceRules = without(library.serviceRules, replaces);
    assertFree(rule.name, library);
    library.serviceRules.push(rule);
  });

export const deleteRule = (name: string): Promise<void> =>
  store.editLibrary((library) => void (library.serviceRules = without(library.serviceRules, name)));

function putScript(library: Library, script: ScriptRecord): void {
  const others = library.scripts.filter(({ module }) => module !== script.module);
  library.scripts = [...others, { ...script, savedAt: Date.now() }];
}

export const saveScript = (script: ScriptRecord): Promise<void> =>
  store.editLibrary((library) => putScript(library, script));

/** Saves only if the stored text is still `base`. Gives the text that is stored afterwards. */
export const saveScriptOver = (base: string, script: ScriptRecord): Promise<string | undefined> =>
  store.editLibrary((library) => {
    const stored = scriptIn(library, script.module)?.source;
    if (stored !== base || stored === script.source) return stored;
    putScript(library, script);
    return script.source;
  });

export const addScript = (script: ScriptRecord): Promise<void> =>
  store.editLibrary((library) => {
    const { module } = script;
    if (!/^\w+$/.test(module))
      throw new SluiceError({ cause: `"${module}" cannot name a script.`, remedy: 'Use letters, digits and _ only.' });
    if (scriptIn(library, module))
      throw new SluiceError({ cause: `There is a script ${module} already.`, remedy: 'Choose another name.' });
    putScript(library, script);
  });

export const deleteScript = (module: string): Promise<void> =>
  store.editLibrary((library) => {
    const users = library.services.filter(({ location }) => hostedAt(location)?.module === module);
    assertUnused(`${module}.py`, users);
    library.scripts = library.scripts.filter((script) => script.module !== module);
  });

export const readScript = async (module: string): Promise<ScriptRecord | undefined> =>
  scriptIn(await store.readLibrary(), module);

export async function scriptSource(module: string): Promise<string> {
  const script = await readScript(module);
  if (script) return script.source;
  throw new SluiceError({
    cause: `This ${storeNoun()} does not have the script ${module}.py.`,
    remedy: 'Upload it on the Services page.',
  });
}

/** Whether a script of these services was edited after that time. */
export async function hasNewScript(services: readonly ServiceDefinition[], since: number): Promise<boolean> {
  const modules = services.flatMap(({ location }) => hostedAt(location)?.module ?? []);
  return (await store.readLibrary()).scripts.some(
    ({ module, savedAt = 0 }) => modules.includes(module) && savedAt > since,
  );
}
