import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { SluiceError } from '../errors/sluice-error';
import { excerpt } from '../http/secrets';
import { PROPERTY_PREFIX } from '../http/variables.node';
import type { PythonReply, PythonRequest } from './gateway';
import program from './hosted.py?raw';

/** On Windows, the installer from python.org provides no `python3`. */
const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

interface Interpreter {
  child: ChildProcessWithoutNullStreams;
  replies: AsyncIterator<string>;
  /** Settles when it has ended, with why. */
  ended: Promise<SluiceError>;
}

function start(folder: string): Interpreter {
  // Properties may be secrets, and a script has no use for them.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith(PROPERTY_PREFIX)));
  const child = spawn(PYTHON, ['-B', '-c', program], { cwd: folder, env });
  let complaints = '';
  child.stderr.on('data', (chunk: Buffer) => (complaints = (complaints + chunk.toString()).slice(-300)));
  child.stdin.on('error', () => undefined);
  const ended = new Promise<SluiceError>((settle) => {
    child.on('error', () =>
      settle(
        new SluiceError({
          cause: `${PYTHON} could not be started.`,
          remedy: 'Install Python 3, and put it on the PATH.',
        }),
      ),
    );
    child.on('close', (code, signal) => {
      const cause = `${PYTHON} ended in the middle of the script (${signal ?? `status ${code}`}). ${excerpt(complaints)}`;
      settle(new SluiceError({ cause: cause.trim(), remedy: 'Check that the script runs by itself.' }, 'failed'));
    });
  });
  return { child, ended, replies: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

/** The machine's python3, started on first use in `folder`, so that a script finds the files and modules beside it. */
export class LocalPython {
  #interpreter?: Interpreter;
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly folder: string) {}

  /** Requests take turns. */
  ask(request: PythonRequest, signal: AbortSignal): Promise<PythonReply> {
    const reply = this.#last.then(() => this.#ask(request, signal));
    this.#last = reply.catch(() => undefined);
    return reply;
  }

  /** Ends the interpreter. A later request starts another. */
  close(): void {
    this.#interpreter?.child.kill('SIGKILL');
    this.#interpreter = undefined;
  }

  packageRemedy(name: string): string {
    return `Install it for this machine's ${PYTHON}, such as with "${PYTHON} -m pip install ${name}".`;
  }

  async #ask(request: PythonRequest, signal: AbortSignal): Promise<PythonReply> {
    signal.throwIfAborted();
    const { child, replies, ended } = (this.#interpreter ??= start(this.folder));
    const close = (): void => this.close();
    signal.addEventListener('abort', close);
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value } = await replies.next();
    signal.removeEventListener('abort', close);
    if (typeof value === 'string' && !signal.aborted) return JSON.parse(value) as PythonReply;
    this.close();
    signal.throwIfAborted();
    throw await ended;
  }
}
