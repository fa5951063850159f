import * as z from 'zod';
import { SluiceError } from '../errors/sluice-error';
import { asJson, laterSluice, parsed } from '../run/workspace/state';
import { serviceDefinition } from '../services/definition';
import type { Library } from './store';

const VERSION = 1;

/** Scripts are files of their own. */
type Listed = Omit<Library, 'scripts'>;

export const libraryShape = z.object({
  services: z.array(serviceDefinition),
  serviceRules: z.array(
    z.object({ name: z.string(), service: z.string(), parameters: z.record(z.string(), z.string()) }),
  ),
  rules: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      rule: z.looseObject({ kind: z.string() }),
      columns: z.array(z.string()),
    }),
  ),
});

export const printLibrary = ({ services, serviceRules, rules }: Listed): string =>
  asJson({ version: VERSION, services, serviceRules, rules });

export function parseLibrary(text: string | undefined, fileName: string): Listed {
  if (text === undefined) return { services: [], serviceRules: [], rules: [] };
  const found = parsed<Listed & { version: number }>(text);
  if (found && found.version > VERSION) throw laterSluice(fileName);
  if (found && libraryShape.safeParse(found).success)
    return { services: found.services, serviceRules: found.serviceRules, rules: found.rules };
  throw new SluiceError({ cause: `${fileName} is damaged.`, remedy: 'Mend it, or restore it from a backup.' });
}
