import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** The built `sluice serve` on a project of its own, in `home`. */
export class TestProject {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'sluice-test-')));
  readonly path = join(this.home, 'project');
  address = '';
  #child?: ChildProcess;

  get origin(): string {
    return new URL(this.address).origin;
  }

  get token(): string {
    return this.address.split('=')[1] ?? '';
  }

  get ended(): Promise<unknown> {
    const child = this.#child;
    return child?.exitCode === null && child.signalCode === null ? once(child, 'exit') : Promise.resolve();
  }

  /** Later starts take the same port. */
  async start(args: string[] = [], env: Record<string, string> = {}): Promise<this> {
    const port = this.address ? new URL(this.address).port : '0';
    const serve = ['serve', '--port', port, '--project', this.path, '--state', join(this.home, 'state'), ...args];
    const child = spawn(process.execPath, [resolve('dist/cli/sluice.js'), ...serve], {
      env: { ...process.env, ...env },
    });
    this.#child = child;
    let errors = '';
    child.stderr.on('data', (text: Buffer) => (errors += text.toString()));
    this.address = await new Promise<string>((found, failed) => {
      child.stdout.once('data', (text: Buffer) => found(/http\S+/.exec(text.toString())?.[0] ?? ''));
      child.once('close', () => failed(new Error(errors)));
    });
    return this;
  }

  async kill(): Promise<void> {
    this.#child?.kill('SIGKILL');
    await this.ended;
  }

  async end(): Promise<void> {
    await this.kill();
    rmSync(this.home, { recursive: true, force: true });
  }

  read(path: string): string {
    return readFileSync(join(this.path, path), 'utf8');
  }

  write(path: string, content: string | object): void {
    mkdirSync(dirname(join(this.path, path)), { recursive: true });
    writeFileSync(join(this.path, path), typeof content === 'string' ? content : JSON.stringify(content));
  }

  request(method: string, path: string, body?: string): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}` };
    return fetch(`${this.origin}/sluice/project/${path}`, { method, headers, body });
  }

  /** It rejects with a refusal's cause. */
  async call<Result>(name: string, ...args: unknown[]): Promise<Result> {
    const response = await this.request('POST', `calls/${name}`, JSON.stringify(args));
    const { result, problem } = (await response.json()) as { result: Result; problem?: { cause: string } };
    if (problem) throw new Error(problem.cause);
    return result;
  }
}
