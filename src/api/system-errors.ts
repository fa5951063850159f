import { getSystemErrorMap } from 'node:util';
import { diskFull, fileTooLarge } from '../database/database';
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
  EEXIST: (path) =>
    new SluiceError({ cause: `${path} is a file, where Sluice needs a folder.`, remedy: 'Move it away.' }),
  ENOSPC: diskFull,
  EDQUOT: diskFull,
  EFBIG: fileTooLarge,
};

/** What the operating system refused, as the user's problem that it is. */
export function explained(error: unknown): unknown {
  const {
    code = '',
    errno = 0,
    syscall,
    dest,
    path = 'A file',
  } = (error ?? {}) as NodeJS.ErrnoException & { dest?: string };
  const known = SYSTEM_PROBLEMS[code]?.(dest ?? path);
  if (known || syscall === undefined) return known ?? error;
  const cause = `${dest ?? path} could not be used: ${getSystemErrorMap().get(errno)?.[1] ?? code}.`;
  return new SluiceError({ cause, remedy: 'Check the path and its disk, and try again.' }, 'failed');
}
