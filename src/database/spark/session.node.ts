import { randomUUID } from 'node:crypto';
import { Client, credentials, Metadata, type ServiceError, status } from '@grpc/grpc-js';
import { tableFromIPC } from 'apache-arrow';
import protobuf from 'protobufjs/light';
import { SluiceError } from '../../errors/sluice-error';
import type { SparkAddress } from './address';
import { SPARK_SETTINGS } from './translate';

const field = (id: number, type = 'string'): { id: number; type: string } => ({ id, type });
const CALLER = { sessionId: field(1), user: field(2, 'User') };

/** The fields of Spark Connect's messages that Sluice uses, by their numbers on the wire. */
const MESSAGES = protobuf.Root.fromJSON({
  nested: {
    User: { fields: { id: field(1) } },
    Query: { fields: { text: field(1) } },
    Relation: { fields: { query: field(10, 'Query') } },
    Plan: { fields: { relation: field(1, 'Relation') } },
    ExecutePlan: { fields: { ...CALLER, plan: field(3, 'Plan'), client: field(4), serverSession: field(8) } },
    Interrupt: { fields: { ...CALLER, client: field(3), scope: field(4, 'int32') } },
    ReleaseSession: { fields: { ...CALLER, client: field(3) } },
    Batch: { fields: { arrow: field(2, 'bytes') } },
    Reply: { fields: { batch: field(2, 'Batch'), serverSession: field(15) } },
  },
});
const ALL_OPERATIONS = 1;
/** How long to wait for the cluster to confirm a cancel or an end, in milliseconds. */
const PATIENCE = 15_000;

interface Reply {
  batch: { arrow: Uint8Array } | null;
  serverSession: string;
}

const pathOf = (method: string): string => `/spark.connect.SparkConnectService/${method}`;
const encoder = (method: string) => (request: object) =>
  Buffer.from(MESSAGES.lookupType(method).encode(request).finish());
const decodeReply = (bytes: Buffer): Reply => MESSAGES.lookupType('Reply').decode(bytes) as unknown as Reply;

function explained({ code, details }: ServiceError, { endpoint }: SparkAddress): SluiceError {
  const said = details
    .split('\n')[0]
    ?.slice(0, 500)
    .replace(/[.;:\s]*(Resolution note:.*)?$/, '');
  if (code === status.UNAUTHENTICATED || code === status.PERMISSION_DENIED)
    return new SluiceError(
      { cause: `Spark at ${endpoint} turned the run away: ${said}.`, remedy: 'Check the token.' },
      'failed',
    );
  if (code === status.UNAVAILABLE || code === status.UNIMPLEMENTED) {
    const remedy = 'Check the host, the port and use_ssl, and that Spark Connect is running there.';
    return new SluiceError({ cause: `Spark at ${endpoint} cannot be reached: ${said}.`, remedy }, 'failed');
  }
  return new SluiceError({ cause: `Spark reported: ${said}.`, remedy: "The cluster's log has the details." }, 'failed');
}

/** A session of its own on a Spark Connect server. It takes Spark's SQL. */
export class SparkSession {
  readonly #client: Client;
  readonly #metadata = new Metadata();
  readonly #caller: object;
  /** Sent back, so that a server that has restarted, and lost the settings, refuses to go on. */
  #serverSession?: string;

  private constructor(private readonly address: SparkAddress) {
    const { endpoint, usesTls, headers, userId, userAgent = 'sluice' } = address;
    this.#client = new Client(`dns:${endpoint}`, usesTls ? credentials.createSsl() : credentials.createInsecure(), {
      'grpc.max_receive_message_length': -1,
    });
    for (const [name, value] of Object.entries(headers)) this.#metadata.set(name, value);
    this.#caller = { sessionId: randomUUID(), user: { id: userId }, client: userAgent };
  }

  static async open(address: SparkAddress, signal?: AbortSignal): Promise<SparkSession> {
    const session = new SparkSession(address);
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
    const request = { ...this.#caller, plan: { relation: { query: { text } } }, serverSession: this.#serverSession };
    const replies = this.#client.makeServerStreamRequest(
      pathOf('ExecutePlan'),
      encoder('ExecutePlan'),
      decodeReply,
      request,
      this.#metadata,
    );
    // The server ends the reply once the statement has stopped, and only then can its table be dropped.
    const cancel = (): void => {
      void this.#tell('Interrupt', { scope: ALL_OPERATIONS });
      setTimeout(() => replies.cancel(), PATIENCE).unref();
    };
    signal?.addEventListener('abort', cancel);
    const rows: Row[] = [];
    try {
      for await (const { batch, serverSession } of replies as AsyncIterable<Reply>) {
        this.#serverSession ||= serverSession || undefined;
        if (batch) for (const row of tableFromIPC(batch.arrow)) rows.push(row.toJSON() as Row);
      }
      return rows;
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof Error && 'details' in error ? explained(error as ServiceError, this.address) : error;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    if (this.#serverSession) await this.#tell('ReleaseSession');
    this.#client.close();
  }

  /** A failure is passed over: the server ends the work of a client that is gone. */
  #tell(method: string, more?: object): Promise<unknown> {
    const [request, options] = [{ ...this.#caller, ...more }, { deadline: Date.now() + PATIENCE }];
    return new Promise((done) =>
      this.#client.makeUnaryRequest(
        pathOf(method),
        encoder(method),
        () => ({}),
        request,
        this.#metadata,
        options,
        done,
      ),
    );
  }
}
