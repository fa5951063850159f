import { SluiceError } from '../errors/sluice-error';

const SYSTEM_PROBLEMS: Record<string, (path: string) => SluiceError> = {
  ENOENT: (path) => new SluiceError({ cause: `There is no file ${path}.`, remedy: 'Check its name and folder.' }),
  EISDIR: (path) => new SluiceError({ cause: `${path} is a folder.`, remedy: 'Name a file.' }),
  ENOTDIR: (path) =>
    new SluiceError({ cause: `A part of ${path} is a file, not a folder.`, remedy: 'Check the path.' }),
  EACCES: (path) => new SluiceError({ cause: `You may not use ${path}.`, remedy: 'Check its permissions.' }),
  EROFS: (path) => new SluiceError({ cause: `${path} is read-only.`, remedy: 'Choose another folder.' }),
  EPERM: (path) =>
    new SluiceError(
      { cause: `${path} is locked or protected.`, remedy: 'Close it in other programs, and run again.' },
      'failed',
    ),
  EBUSY: (path) =>
    new SluiceError({ cause: `${path} is in use.`, remedy: 'Close it in other programs, and run again.' }, 'failed'),
  ENOSPC: () => new SluiceError({ cause: 'The disk is full.', remedy: 'Free some space, and run again.' }, 'failed'),
};

/** What the operating system refused, as the user's problem that it is. */
export function explained(error: unknown): unknown {
  const { code = '', dest, path = 'A file' } = (error ?? {}) as NodeJS.ErrnoException & { dest?: string };
  return SYSTEM_PROBLEMS[code]?.(dest ?? path) ?? error;
}
