import { type Problem, SluiceError } from '../../errors/sluice-error';
import { PROJECT_PATHS } from './calls';

const NOT_THERE: Problem = {
  cause: 'The Sluice server, which keeps this project, does not answer.',
  remedy: 'Start it again.',
};

const OTHER_SERVER: Problem = {
  cause: 'The Sluice server at this address no longer serves this project.',
  remedy: 'Start it with this project, or open the address that it printed.',
};

export class ProjectLost extends SluiceError {
  constructor(problem = NOT_THERE) {
    super(problem, 'failed');
  }
}

type Calls = Record<string, (...args: unknown[]) => Promise<unknown>>;

export class ProjectClient {
  constructor(private readonly token: string) {}

  async request(method: string, path: string, query: Record<string, string>, init?: RequestInit): Promise<Response> {
    const url = new URL(`${path}?${new URLSearchParams(query)}`, location.origin);
    const response = await lostUnless(
      fetch(url, { ...init, method, headers: { authorization: `Bearer ${this.token}` }, cache: 'no-store' }),
    );
    if (response.ok) return response;
    const { problem } = (await response.json().catch(() => ({}))) as { problem?: Problem };
    if (response.status === 401 || !problem) throw new ProjectLost(OTHER_SERVER);
    throw new SluiceError(problem, response.status === 400 ? 'refused' : 'failed');
  }

  /** The server's calls, as functions. */
  calls<Known>(): Known {
    const call = async (name: string, args: unknown[]): Promise<unknown> => {
      const response = await this.request('POST', `${PROJECT_PATHS.calls}/${name}`, {}, { body: JSON.stringify(args) });
      return ((await lostUnless(response.json())) as { result?: unknown }).result;
    };
    return new Proxy<Calls>(
      {},
      {
        get:
          (_, name: string) =>
          (...args: unknown[]) =>
            call(name, args),
      },
    ) as Known;
  }
}

const lostUnless = <T>(reply: Promise<T>): Promise<T> => reply.catch(() => Promise.reject(new ProjectLost()));

const CHANGES = 'sluice-project';
let teller: BroadcastChannel | undefined;

/** Tells every tab, and this one, that the project may have changed. */
export const tellOfChange = (): void => (teller ??= new BroadcastChannel(CHANGES)).postMessage(null);

export function onChange(react: () => void): () => void {
  const channel = new BroadcastChannel(CHANGES);
  channel.addEventListener('message', react);
  return () => channel.close();
}
