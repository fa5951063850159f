import { type ChildProcess, execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { bin } from '../../package.json';

interface Ended {
  exit: number | null;
  stdout: string;
  stderr: string;
}

interface Folder {
  path: string;
  write: (files: Record<string, string | object>) => void;
  read: (name: string) => string;
  /** Starts the built command in the folder. */
  sluice: (...args: string[]) => Promise<Ended> & { child: ChildProcess };
  /** The same, but it is killed before its rename of that number, or before the one to a path with that ending. */
  killed: (at: number | string, ...args: string[]) => Promise<Ended>;
}

/** The command is killed if it needs more. */
interface Caps {
  heapMegabytes: number;
  seconds: number;
}

/** A folder with these files, for the length of one test. An object other than bytes is written as JSON. */
export function commandFolder(files: Record<string, string | object>, caps?: Caps): Folder {
  const path = mkdtempSync(join(tmpdir(), 'sluice-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  const write: Folder['write'] = (more) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(
        join(path, name),
        typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
      );
    }
  };
  write(files);
  const flags = caps ? [`--max-old-space-size=${caps.heapMegabytes}`] : [];
  const options = { cwd: path, timeout: caps && caps.seconds * 1000, killSignal: 'SIGKILL' } as const;
  const start = (args: string[], node = flags, env = process.env): ReturnType<Folder['sluice']> => {
    let end: (ended: Ended) => void;
    const ended = new Promise<Ended>((settle) => (end = settle));
    const child = execFile(
      process.execPath,
      [...node, resolve(bin.sluice), ...args],
      { ...options, env },
      (_, stdout, stderr) => end({ exit: child.exitCode, stdout, stderr }),
    );
    return Object.assign(ended, { child });
  };
  const sluice: Folder['sluice'] = (...args) => start(args);
  const killed: Folder['killed'] = (at, ...args) =>
    start(args, ['--import', new URL('kill-at-rename.mjs', import.meta.url).href], {
      ...process.env,
      [typeof at === 'number' ? 'KILL_AT' : 'KILL_BEFORE']: String(at),
    });
  return { path, write, sluice, killed, read: (name) => readFileSync(join(path, name), 'utf8') };
}
