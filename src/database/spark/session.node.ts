import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { status } from '@grpc/grpc-js';
import { tableFromIPC } from 'apache-arrow';
import { SluiceError } from '../../errors/sluice-error';
import type { SparkAddress } from './address';
import { type CallError, isCallError, isCut, SparkConnection, type Timing } from './connection.node';
import type { SparkReply } from './messages';
import { SPARK_SETTINGS } from './translate';

/** Spark takes pings this often only because it reports a statement's progress in between. */
const TIMING: Timing = { ping: 20_000, answer: 15_000, outage: 30_000 };
/** A server that has never answered is more likely a wrong address than an outage. */
const FIRST_CONTACT = 2000;
const [FIRST_PAUSE, LONGEST_PAUSE] = [250, 4000];
const ALL_OPERATIONS = 1;

const failure = (cause: string, remedy: string): SluiceError => new SluiceError({ cause, remedy }, 'failed');

function explained(error: CallError, endpoint: string, hasAnswered: boolean): SluiceError {
  const { code, details } = error;
  const said = details
    .trim()
    .split('\n')[0]
    ?.slice(0, 500)
    .replace(/[.;:\s]*(Resolution note:.*)?$/, '');
  if (code === status.UNAUTHENTICATED || code === status.PERMISSION_DENIED)
    return failure(`Spark at ${endpoint} turned the run away: ${said}.`, 'Check the token.');
  if (isCut(error) && hasAnswered)
    return failure(
      `The connection to Spark at ${endpoint} was lost, and did not come back: ${said}.`,
      'Check the network and the cluster, and run again.',
    );
  if (isCut(error) || code === status.UNIMPLEMENTED)
    return failure(
      `Spark at ${endpoint} cannot be reached: ${said}.`,
      'Check the host, the port and use_ssl, and that Spark Connect is running there.',
    );
  if (details.includes('[INVALID_HANDLE.SESSION_'))
    return failure(`Spark at ${endpoint} no longer has the run's session, as after a restart.`, 'Run again.');
  return failure(`Spark reported: ${said}.`, "The cluster's log has the details.");
}

/** A session of its own on a Spark Connect server. It takes Spark's SQL. */
export class SparkSession {
  readonly #connection: SparkConnection;
  readonly #caller: object;
  /** Sent back, so that a server that has restarted, and lost the settings, refuses to go on. */
  #serverSession?: string;
  /** Set once the server is given up, so that no later statement waits for it again. */
  #loss?: CallError;

  private constructor(
    private readonly address: SparkAddress,
    private readonly timing: Timing,
  ) {
    this.#connection = new SparkConnection(address, timing);
    this.#caller = { sessionId: randomUUID(), user: { id: address.userId }, client: address.userAgent ?? 'sluice' };
  }

  static async open(address: SparkAddress, signal?: AbortSignal, timing = TIMING): Promise<SparkSession> {
    const session = new SparkSession(address, timing);
    try {
      for (const [name, value] of Object.entries(SPARK_SETTINGS))
        await session.execute(`SET ${name} = ${value}`, signal);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  /** Once `signal` aborts, the statement is cancelled on the cluster. */
  async execute<Row>(text: string, signal?: AbortSignal): Promise<Row[]> {
    signal?.throwIfAborted();
    const [operation, dropped] = [randomUUID(), new AbortController()];
    // The server ends the reply once the statement has stopped, and only then can its table be dropped.
    const cancel = (): void => {
      void this.#tell('Interrupt', { scope: ALL_OPERATIONS });
      setTimeout(() => dropped.abort(), this.timing.answer).unref();
    };
    signal?.addEventListener('abort', cancel);
    const rows: Row[] = [];
    try {
      for await (const { batch } of this.#replies(text, operation, dropped.signal, signal))
        if (batch) for (const row of tableFromIPC(batch.arrow)) rows.push(row.toJSON() as Row);
      return rows;
    } catch (error) {
      signal?.throwIfAborted();
      throw isCallError(error) ? explained(error, this.address.endpoint, !!this.#serverSession) : error;
    } finally {
      signal?.removeEventListener('abort', cancel);
      void this.#tell('ReleaseExecute', { operation, all: {} });
    }
  }

  /**
   * A statement's replies, each once. The server goes on with it while the connection is down, and is then asked for the
   * rest. It is sent again only where the server says that it never came, so no statement runs twice.
   */
  async *#replies(
    text: string,
    operation: string,
    dropped: AbortSignal,
    signal?: AbortSignal,
  ): AsyncGenerator<SparkReply> {
    const statement = { plan: { relation: { query: { text } } }, option: { reattach: { isAllowed: true } } };
    let [method, last, cutAt]: [string, SparkReply?, number?] = ['ExecutePlan'];
    while (!last?.complete) {
      signal?.throwIfAborted();
      if (this.#loss) throw this.#loss;
      const place = { operation, lastReply: last?.id, serverSession: this.#serverSession };
      const replies = this.#connection.replies(method, { ...this.#caller, ...statement, ...place }, dropped);
      const isFirst = method === 'ExecutePlan';
      method = 'ReattachExecute';
      try {
        for await (last of replies) {
          this.#serverSession ||= last.serverSession || undefined;
          cutAt = undefined;
          yield last;
        }
        cutAt = undefined;
      } catch (error) {
        if (!isCallError(error)) throw error;
        if (isCut(error)) await this.#afterCut(error, (cutAt ??= Date.now()), signal);
        else if (!isFirst && !last && /INVALID_HANDLE\.\w+_NOT_FOUND/.test(error.details)) method = 'ExecutePlan';
        else throw error;
      }
    }
  }

  /** Each pause is as long as the outage so far. */
  async #afterCut(error: CallError, since: number, signal?: AbortSignal): Promise<void> {
    const lasted = Date.now() - since;
    if (lasted >= (this.#serverSession ? this.timing.outage : FIRST_CONTACT)) {
      this.#loss ??= error;
      return;
    }
    await pause(Math.min(Math.max(lasted, FIRST_PAUSE), LONGEST_PAUSE), undefined, { signal });
    this.#connection.renew();
  }

  async close(): Promise<void> {
    await this.#tell('ReleaseSession');
    this.#connection.close();
  }

  async #tell(method: string, more?: object): Promise<void> {
    if (this.#serverSession && !this.#loss) await this.#connection.tell(method, { ...this.#caller, ...more });
  }
}
