import { type Problem, SluiceError } from '../errors/sluice-error';
import { exchange, fail, isSuccess } from '../http/exchange';
import { basicToken, excerpt, HIDDEN, hider, SHORTEST_IN_DATA } from '../http/secrets';
import { filled, isOneName, piecesOf } from '../http/values';
import { type Hosted, hostedAt, namesOf, type ServiceDefinition, TAG } from './definition';
import type { Gateway } from './gateway';
import { hostedFunction } from './hosted';
import { type Cells, replyRows, requestText } from './protocol';
import { type FilledCall, filledCall, shownAddress } from './templates';

const BATCH_ROWS = 1000;
const CONCURRENCY = 4;
const RETRIED = [408, 429, 500, 502, 503, 504];
const SECONDS = { batch: 120, fullSet: 1800 };

/** One request and its reply, with no secret in either. */
export interface ServiceTrial {
  request: { url: string; headers: Record<string, string>; body: string };
  /** A script's has no status, and has what it printed. */
  reply?: { status?: number; text: string; printed?: string };
  /** The reply's rows, by output. */
  rows: Record<string, string>[];
  /** Why a run would fail. */
  problem?: Problem;
}

interface Transport extends Omit<ServiceTrial['request'], 'body'> {
  concurrency: number;
  /** The credentials. */
  secrets: string[];
  post(body: string, signal: AbortSignal): Promise<NonNullable<ServiceTrial['reply']>>;
}

function remote(service: ServiceDefinition, address: URL, gateway: Gateway): Omit<Transport, 'url'> {
  gateway.assertAllowed(address);
  // A definition that is being tested may still have its credentials as they were typed.
  const resolved = (text?: string | null): string =>
    text && isOneName(text) ? filled(piecesOf(text, gateway)) : (text ?? '');
  const [user, password] = [resolved(service.credentials?.user), resolved(service.credentials?.password)];
  const token = user || password ? basicToken(user, password) : undefined;
  const type = service.supportsJson ? 'application/json' : 'text/csv';
  const headersWith = (shown?: string): Record<string, string> => ({
    'content-type': type,
    accept: `${type}, */*`,
    ...(token && { authorization: `Basic ${shown}` }),
  });
  const request = { method: 'POST', url: address.href, headers: headersWith(token) };
  const patience = {
    seconds: service.sendFullDataSet ? SECONDS.fullSet : SECONDS.batch,
    retried: RETRIED,
    isRepeatable: true,
  };
  return {
    headers: headersWith(HIDDEN),
    concurrency: CONCURRENCY,
    secrets: token ? [token, password] : [],
    post: (body, signal) => exchange({ ...request, body }, patience, gateway, signal),
  };
}

function remedyFor(status: number): string {
  if (status === 401 || status === 403) return 'Check its credentials.';
  return status < 400
    ? 'Sluice follows no redirect, so set its location to the final address.'
    : 'Check the service, and its location.';
}

/** A custom service, ready to be called. Making one sends no row, and refuses whatever can be refused. */
export class ServiceClient {
  private constructor(
    private readonly service: ServiceDefinition,
    private readonly transport: Transport,
    private readonly call: FilledCall,
  ) {}

  static async open(
    service: ServiceDefinition,
    parameters: Record<string, string>,
    gateway: Gateway,
    signal: AbortSignal,
  ): Promise<ServiceClient> {
    const { location } = service;
    const call = filledCall(location, parameters, gateway);
    if (call.address) {
      const url = shownAddress(location, parameters);
      return new ServiceClient(service, { ...remote(service, call.address, gateway), url }, call);
    }
    const script = hostedAt(location) as Hosted;
    const run = await hostedFunction(script, call.parameters, gateway.scripts, signal, hider(call.values));
    const post: Transport['post'] = async (body, callSignal) => {
      const { text = '', printed } = await run(body, callSignal);
      return { text, printed };
    };
    return new ServiceClient(service, { url: location, headers: {}, concurrency: 1, secrets: [], post }, call);
  }

  get concurrency(): number {
    return this.transport.concurrency;
  }

  get batchRows(): number {
    return this.service.sendFullDataSet ? Infinity : (this.service.batchSize ?? BATCH_ROWS);
  }

  async answer(rows: readonly Cells[], signal: AbortSignal): Promise<Cells[]> {
    return this.#rowsIn(await this.#post(requestText(this.service, rows), signal), rows);
  }

  /** Sends one row, by input. What would fail a run is given as `problem`. */
  async test(inputs: Record<string, string>, signal: AbortSignal): Promise<ServiceTrial> {
    const { service, transport } = this;
    const sent = [namesOf(service.inputColumns).map((name) => inputs[name] ?? '')];
    const body = requestText(service, sent);
    const trial: ServiceTrial = { request: { url: transport.url, headers: transport.headers, body }, rows: [] };
    try {
      trial.reply = await this.#post(body, signal);
      const byName = (row: Cells): [string, string][] =>
        namesOf(service.outputColumns).map((name, i) => [name, row[i] ?? '']);
      return { ...trial, rows: this.#rowsIn(trial.reply, sent).map((row) => Object.fromEntries(byName(row))) };
    } catch (error) {
      if (error instanceof SluiceError) return { ...trial, problem: error.problem };
      throw error;
    }
  }

  async #post(body: string, signal: AbortSignal): ReturnType<Transport['post']> {
    const secrets = [...this.transport.secrets, ...this.call.secrets];
    const reply = await this.transport.post(body, signal);
    // A row's own value that happens to spell the password is still that row's value.
    const foreign = secrets.filter((secret) => !body.toLowerCase().includes(secret.toLowerCase()));
    const hide = isSuccess(reply.status ?? 200)
      ? hider(foreign, SHORTEST_IN_DATA)
      : hider([...secrets, ...this.call.values]);
    return { ...reply, text: hide(reply.text) };
  }

  #rowsIn({ status = 200, text }: NonNullable<ServiceTrial['reply']>, sent: readonly Cells[]): Cells[] {
    if (isSuccess(status)) return this.#withSafeTags(replyRows(this.service, text, sent, hider(this.call.values)));
    return fail(
      `The service ${this.service.name} answered ${status}${text.trim() && `: ${excerpt(text)}`}.`,
      remedyFor(status),
      status,
    );
  }

  /** A tag goes into messages, and one that the definition does not list may be any words of the service. */
  #withSafeTags(rows: Cells[]): Cells[] {
    const [place, listed] = [namesOf(this.service.outputColumns).indexOf(TAG), namesOf(this.service.tags)];
    const hide = hider(this.call.values, SHORTEST_IN_DATA);
    for (const row of rows) if (!listed.includes(row[place] ?? '')) row[place] = hide(row[place] ?? '');
    return rows;
  }
}
