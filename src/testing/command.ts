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
}

/** A folder with these files, for the length of one test. An object is written as JSON. */
export function commandFolder(files: Record<string, string | object>): Folder {
  const path = mkdtempSync(join(tmpdir(), 'sluice-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  const write: Folder['write'] = (more) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), typeof content === 'string' ? content : JSON.stringify(content));
    }
  };
  write(files);
  const sluice: Folder['sluice'] = (...args) => {
    let end: (ended: Ended) => void;
    const ended = new Promise<Ended>((settle) => (end = settle));
    const child = execFile(process.execPath, [resolve(bin.sluice), ...args], { cwd: path }, (_, stdout, stderr) =>
      end({ exit: child.exitCode, stdout, stderr }),
    );
    return Object.assign(ended, { child });
  };
  return { path, write, sluice, read: (name) => readFileSync(join(path, name), 'utf8') };
}
