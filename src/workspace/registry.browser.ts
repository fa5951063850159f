import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { hostedAt, type ServiceDefinition } from '../services/definition';
import { builtInNamed } from '../services/lookup';
import type { ScriptRecord, ServiceRule } from './records';
import { storage } from './storage.browser';

export interface Registry {
  services: ServiceDefinition[];
  rules: ServiceRule[];
  scripts: ScriptRecord[];
}

const inRegistry = <T>(mode: 'r' | 'rw', work: () => Promise<T>): Promise<T> =>
  storage.transaction(mode, storage.services, storage.serviceRules, storage.scripts, work);

export const readRegistry = (): Promise<Registry> =>
  inRegistry('r', async () => ({
    services: await storage.services.toArray(),
    rules: await storage.serviceRules.toArray(),
    scripts: await storage.scripts.toArray(),
  }));

/** Services and rules are picked from one list, so they share their names. */
async function assertFree(name: string): Promise<void> {
  const remedy = 'Choose another name.';
  if (builtInNamed(name.toLowerCase()))
    throw new SluiceError({ field: 'name', cause: `${name} is built in, and cannot be replaced.`, remedy });
  const taken = [...(await storage.services.toArray()), ...(await storage.serviceRules.toArray())];
  if (taken.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw new SluiceError({ field: 'name', cause: `There is a service or a rule called ${name} already.`, remedy });
}

function assertUnused(name: string, users: { name: string }[]): void {
  if (users.length === 0) return;
  const names = listed(users.map((user) => user.name));
  throw new SluiceError({ cause: `${name} is used by ${names}.`, remedy: `Delete ${names} first.` });
}

/** `was` is an edited service as its form found it. Its rules follow a new name, and flows know it again by its id. */
export const saveService = (service: ServiceDefinition, was?: ServiceDefinition): Promise<void> =>
  inRegistry('rw', async () => {
    if (was) {
      if (JSON.stringify((await storage.services.get(was.name)) ?? was) !== JSON.stringify(was))
        throw new SluiceError({
          cause: `Another tab changed ${was.name} after this form was opened, so nothing was saved.`,
          remedy: 'Cancel, and edit it again.',
        });
      await storage.services.delete(was.name);
      await storage.serviceRules.where({ service: was.name }).modify({ service: service.name });
    }
    await assertFree(service.name);
    await storage.services.add({ ...service, id: was?.id ?? service.id ?? crypto.randomUUID() });
  });

export const deleteService = (name: string): Promise<void> =>
  inRegistry('rw', async () => {
    assertUnused(name, await storage.serviceRules.where({ service: name }).toArray());
    await storage.services.delete(name);
  });

/** A `custom` service that only a flow had is registered too, since the rule needs it. */
export const saveRule = (rule: ServiceRule, custom?: ServiceDefinition, replaces?: string): Promise<void> =>
  inRegistry('rw', async () => {
    if (custom && !(await storage.services.get(custom.name))) await saveService(custom);
    if (replaces !== undefined) await storage.serviceRules.delete(replaces);
    await assertFree(rule.name);
    await storage.serviceRules.add(rule);
  });

export const deleteRule = (name: string): Promise<void> => storage.serviceRules.delete(name);

export const saveScript = (script: ScriptRecord): Promise<string> =>
  storage.scripts.put({ ...script, savedAt: Date.now() });

/** Saves only if the stored text is still `base`. Gives the text that is stored afterwards. */
export const saveScriptOver = (base: string, script: ScriptRecord): Promise<string | undefined> =>
  inRegistry('rw', async () => {
    const stored = (await storage.scripts.get(script.module))?.source;
    if (stored !== base || stored === script.source) return stored;
    await saveScript(script);
    return script.source;
  });

export const addScript = (script: ScriptRecord): Promise<void> =>
  inRegistry('rw', async () => {
    const { module } = script;
    if (!/^\w+$/.test(module))
      throw new SluiceError({ cause: `"${module}" cannot name a script.`, remedy: 'Use letters, digits and _ only.' });
    if (await storage.scripts.get(module))
      throw new SluiceError({ cause: `There is a script ${module} already.`, remedy: 'Choose another name.' });
    await saveScript(script);
  });

export const deleteScript = (module: string): Promise<void> =>
  inRegistry('rw', async () => {
    const services = await storage.services.toArray();
    assertUnused(
      `${module}.py`,
      services.filter(({ location }) => hostedAt(location)?.module === module),
    );
    await storage.scripts.delete(module);
  });

export const readScript = (module: string): Promise<ScriptRecord | undefined> => storage.scripts.get(module);

export async function scriptSource(module: string): Promise<string> {
  const script = await readScript(module);
  if (script) return script.source;
  throw new SluiceError({
    cause: `This browser does not have the script ${module}.py.`,
    remedy: 'Upload it on the Services page.',
  });
}

/** Whether a script of these services was edited after that time. */
export async function hasNewScript(services: readonly ServiceDefinition[], since: number): Promise<boolean> {
  const modules = services.flatMap(({ location }) => hostedAt(location)?.module ?? []);
  return (await storage.scripts.bulkGet(modules)).some((script) => (script?.savedAt ?? 0) > since);
}
