import { SluiceError } from '../errors/sluice-error';
import type { PythonReply, PythonRequest } from './gateway';
import { openSandbox, type SandboxMessage } from './python-sandbox.browser';

export const packageRemedy = (name: string): string =>
  `The browser's Python has the standard library only. Do without ${name}, or use \`sluice serve\` or the command line, on a python3 that has it.`;

const failure = (cause: string, remedy: string): SluiceError => new SluiceError({ cause, remedy }, 'failed');

/** One Python, started by its first request. It belongs to the page, because only a page can make a sandboxed frame. */
export class BrowserPython {
  #life = new AbortController();
  #port?: Promise<MessagePort>;

  async #start(signal: AbortSignal): Promise<MessagePort> {
    const parts = await import('./python-parts.browser')
      .then(({ pythonParts }) => pythonParts(signal))
      .catch(() => {
        throw failure(
          'Python could not be loaded.',
          'Check that Sluice is still being served, and load the page again.',
        );
      });
    return openSandbox(parts, signal, (why) => this.#crash(why));
  }

  #crash(why: string): void {
    this.#stop(
      failure(`Python stopped (${why}).`, 'Look in the script for endless recursion, or for too much use of memory.'),
    );
  }

  #stop(reason?: unknown): void {
    this.#life.abort(reason);
    this.#life = new AbortController();
    this.#port = undefined;
  }

  /** One request at a time. */
  ask(request: PythonRequest): Promise<PythonReply> {
    const { signal } = this.#life;
    return new Promise((resolve, reject) => {
      const onEnd = (): void => reject(signal.reason);
      signal.addEventListener('abort', onEnd);
      (this.#port ??= this.#start(signal)).then(
        (port) => {
          port.onmessage = ({ data }: MessageEvent<SandboxMessage>) => {
            if ('crash' in data) return this.#crash(data.crash);
            signal.removeEventListener('abort', onEnd);
            resolve(JSON.parse(data.reply) as PythonReply);
          };
          port.postMessage(JSON.stringify(request));
        },
        (error: unknown) => signal.aborted || this.#stop(error),
      );
    });
  }

  /** Ends whatever it is doing. The next request starts a new one. */
  end(): void {
    this.#stop();
  }
}
