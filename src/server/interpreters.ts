import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { promisify } from 'node:util';
import type { PythonReply, PythonRequest, Scripts } from '../services/gateway';
import { LocalPython } from '../services/python.node';
import { HttpRefusal } from './refusal';

const MOST_SESSIONS = 16;
/** A page that is closed cannot end its session. */
const IDLE_MINUTES = 10;

interface Session {
  python: LocalPython;
  busy: number;
  timer?: NodeJS.Timeout;
}

export async function pythonVersion(): Promise<string | null> {
  const answer = await promisify(execFile)('python3', ['--version']).catch(() => undefined);
  return answer?.stdout.trim() ?? null;
}

/** A python3 for each session, so that nothing that a script remembers reaches another run. */
export class Interpreters {
  readonly #sessions = new Map<string, Session>();

  constructor(private readonly folder: string) {}

  async ask(name: string, request: PythonRequest, signal: AbortSignal): Promise<PythonReply> {
    const session = this.#session(name);
    session.busy++;
    try {
      return await session.python.ask(request, signal);
    } finally {
      session.busy--;
      session.timer?.refresh();
      if (signal.aborted) this.end(name);
    }
  }

  end(name: string): void {
    const session = this.#sessions.get(name);
    this.#sessions.delete(name);
    clearTimeout(session?.timer);
    session?.python.close();
  }

  endAll(): void {
    for (const name of this.#sessions.keys()) this.end(name);
  }

  /** Lends `work` a session of its own. */
  async lend<T>(source: Scripts['source'], work: (scripts: Scripts) => Promise<T>): Promise<T> {
    const name = randomUUID();
    const { python } = this.#session(name);
    try {
      return await work({
        source,
        ask: (request, signal) => this.ask(name, request, signal),
        packageRemedy: (missing) => python.packageRemedy(missing),
      });
    } finally {
      this.end(name);
    }
  }

  #session(name: string): Session {
    const known = this.#sessions.get(name);
    if (known) return known;
    if (this.#sessions.size >= MOST_SESSIONS)
      throw new HttpRefusal(429, `${MOST_SESSIONS} runs are using python3 already.`, 'Try again when one has ended.');
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const session: Session = { python: new LocalPython(this.folder), busy: 0 };
    session.timer = setTimeout(() => session.busy === 0 && this.end(name), IDLE_MINUTES * 60_000).unref();
    this.#sessions.set(name, session);
    return session;
  }
}
