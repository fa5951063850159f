import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { SluiceError } from '../errors/sluice-error';
import { serviceDefinition } from '../services/definition';
import type { Registered } from './api';

const VERSION = 1;

const stateFile = z.strictObject({
  version: z.literal(VERSION, 'it is from another version of Sluice'),
  services: z.array(serviceDefinition),
  scripts: z.array(z.strictObject({ module: z.string(), source: z.string(), functions: z.array(z.string()) })),
});

export function readState(path: string): Registered {
  try {
    const { services, scripts } = stateFile.parse(JSON.parse(readFileSync(path, 'utf8')));
    return { services, scripts };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return { services: [], scripts: [] };
    // A parser's own message may quote a password.
    const reason = error instanceof z.ZodError ? error.issues[0]?.message : (code ?? 'it is not JSON');
    throw new SluiceError({
      cause: `The registry ${path} cannot be read: ${reason}.`,
      remedy: 'Mend it or move it away, or name another folder with --state.',
    });
  }
}

/** The file is replaced whole or not at all. Only its owner can read it, since a definition may hold a password. */
export function writeState(path: string, state: Registered): void {
  const draft = `${path}.${process.pid}.draft`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify({ version: VERSION, ...state }, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    const cause = `The registry ${path} cannot be written (${(error as NodeJS.ErrnoException).code}), so nothing was changed.`;
    throw new SluiceError({ cause, remedy: 'Make room there, or name another folder with --state.' }, 'failed');
  }
}
