import { type Problem, SluiceError } from '../errors/sluice-error';
import { exchange, isSuccess, type Patience, type Reply } from '../http/exchange';
import { jsonIn } from '../http/json';
import type { HttpRequest, Network } from '../http/network';
import { HIDDEN, hider, SHORTEST_IN_DATA } from '../http/secrets';
import type { Row } from '../http/values';
import { withExecution } from './batch';
import { addedColumns, type Call, isWrite } from './call';
import { allPages, isPage, type JsonReply } from './paging';
import { callProblems } from './problems';
import { requestMaker, type RequestMaker, type RowRequest, Unsendable } from './request';
import { transformer } from './transform';
import { barrierIn, failureIn } from './verdict';

const READ: Patience = { seconds: 120, retried: [429, 502, 503, 504], isRepeatable: true };
const WRITE: Patience = { seconds: 300, retried: [429, 503], isRepeatable: false };

/** What came of one row's call. Nothing in it is a secret. */
export interface CallResult {
  /** Without one, the row's values could not be sent. */
  request?: Omit<HttpRequest, 'proxy'>;
  reply?: Reply;
  /** Why the row belongs in the error table. */
  failure?: string;
  /** Why the whole run cannot go on. */
  problem?: Problem;
  /** The cells of the call's new columns: one row at the least. */
  rows: string[][];
  /** Whether the reply lists nothing. */
  isEmpty: boolean;
}

function listsNothing(json: unknown): boolean {
  const items = isPage(json) ? json.items : json;
  return items === undefined || items === null || (typeof items === 'object' && Object.keys(items).length === 0);
}

/** A call, ready for rows with the given fields. Making one sends nothing, and refuses whatever can be refused. */
export class GovernClient {
  readonly #maker: RequestMaker;
  readonly #transform: ReturnType<typeof transformer>;

  #hasWorked = false;

  constructor(
    private readonly call: Call,
    fields: readonly string[],
    private readonly network: Network,
  ) {
    const [problem] = callProblems(call);
    if (problem) throw new SluiceError(problem);
    this.#transform = transformer(call.transform ?? {});
    this.#maker = requestMaker(call, fields, network);
  }

  /** The places of the fields that it reads. */
  get fields(): number[] {
    return this.#maker.fields;
  }

  /** `subject` names the row in the record of writes. */
  async send(row: Row, subject: string, signal: AbortSignal): Promise<CallResult> {
    signal.throwIfAborted();
    let made: RowRequest;
    try {
      made = this.#maker.make(row);
    } catch (error) {
      if (error instanceof Unsendable) return { ...this.#outputs(), failure: `No call was made: ${error.message}` };
      throw error;
    }
    const hide = hider(made.secrets);
    const { method, url, headers, body } = made.request;
    const request = {
      method,
      url: hide(url),
      headers: { ...headers, authorization: HIDDEN },
      body: body && hide(body),
    };
    const path = hide(new URL(url).pathname);
    let reply: JsonReply | undefined;
    let failure: string | undefined = 'got no reply';
    const write = isWrite(this.call) && { node: this.call.name, subject, method, path, failure };
    if (write) await this.network.beforeWrite?.(write);
    try {
      reply = await this.#exchange(made, signal);
      failure = failureIn(reply, method, path);
    } catch (error) {
      if (error instanceof SluiceError) return { ...this.#outputs(), request, problem: error.problem };
      throw error;
    } finally {
      if (write) this.network.onWrite?.({ ...write, status: reply?.status, failure });
    }
    if (!failure && this.call.transform && reply.json === undefined && reply.text.trim())
      failure = `answered ${reply.status}, but not with JSON`;
    this.#hasWorked ||= !failure;
    const { status, contentType, text } = reply;
    return {
      ...this.#outputs(reply, failure),
      request,
      reply: { status, contentType, text },
      failure: failure && `${method} ${path} ${failure}`,
      problem: barrierIn(reply, failure, this.#hasWorked),
    };
  }

  async #exchange({ request, secrets }: RowRequest, signal: AbortSignal): Promise<JsonReply> {
    const send = async (sent: HttpRequest): Promise<JsonReply> => {
      const reply = await exchange(sent, sent.method === 'GET' ? READ : WRITE, this.network, signal);
      const hide = isSuccess(reply.status) ? hider(secrets, SHORTEST_IN_DATA) : hider(secrets);
      const text = hide(reply.text);
      return { ...reply, text, json: jsonIn(text), contentType: hide(reply.contentType) };
    };
    const get = (url: string): Promise<JsonReply> => send({ ...request, method: 'GET', url, body: undefined });
    return isWrite(this.call)
      ? withExecution(await send(request), request.url, get, signal)
      : allPages(request.url, get);
  }

  #outputs(reply?: JsonReply, failure?: string): Pick<CallResult, 'rows' | 'isEmpty'> {
    const { statusField, bodyField, contentTypeField, transform } = this.call;
    const values = [String(reply?.status ?? ''), reply?.text ?? '', reply?.contentType ?? ''];
    const lead = values.filter((_, i) => [statusField, bodyField, contentTypeField][i]?.trim());
    // With `onError: keep`, an error's own words can be made into columns too.
    const matches = failure && this.call.onError !== 'keep' ? [] : this.#transform(reply?.json);
    const nulls = addedColumns(this.call).slice(lead.length).fill('');
    return {
      rows: (matches.length > 0 ? matches : [nulls]).map((cells) => [...lead, ...cells]),
      isEmpty: transform?.rows?.trim() ? matches.length === 0 : listsNothing(reply?.json),
    };
  }
}

/** Fails the run where a call says that it cannot go on. */
export function assertCanGoOn({ problem }: CallResult): void {
  if (problem) throw new SluiceError(problem, 'failed');
}
