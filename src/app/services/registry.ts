import { hostAndRest, hostedAt } from '../../services/definition';
import { isBuiltIn, type Service } from '../../services/lookup';
import { readRegistry, type Registry } from '../../workspace/registry.browser';
import { useStored } from '../state/stored';

const NOTHING: Registry = { services: [], rules: [], scripts: [] };

/** The user's services, rules and scripts, live from the storage. */
export const useRegistry = (): Registry => useStored(readRegistry, [], NOTHING);

/** Where a service runs, in a few words. */
export function placeOf(service: Service): string {
  if (isBuiltIn(service)) return service.label;
  const script = hostedAt(service.location);
  return script ? `Python, ${script.module}.py` : hostAndRest(service.location)[0].replace(/^\w+:\/\//, '');
}
