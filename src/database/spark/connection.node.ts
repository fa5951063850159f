import { Client, connectivityState, credentials, Metadata, type ServiceError, status } from '@grpc/grpc-js';
import type { SparkAddress } from './address';
import { decodeReply, encoder, pathOf, type SparkReply } from './messages';

/** In milliseconds. */
export interface Timing {
  /** Between the pings that find a connection that has gone silent. */
  ping: number;
  /** For the answer to a ping, to a new connection, to a cancel or to an end. */
  answer: number;
  /** For a server that has answered before to come back. */
  outage: number;
}

export type CallError = Error & Pick<ServiceError, 'code' | 'details'>;

export const isCallError = (error: unknown): error is CallError => error instanceof Error && 'details' in error;

/** Whether the way to the server failed, and not the statement. A server that minds the pings hangs up as exhausted. */
export const isCut = ({ code, details }: CallError): boolean =>
  code === status.UNAVAILABLE ||
  code === status.CANCELLED ||
  /^(Received RST_STREAM|Bandwidth exhausted|\[INVALID_CURSOR\.DISCONNECTED)/.test(details);

/** The calls to one Spark Connect server, none of which waits for ever on a dead connection. */
export class SparkConnection {
  #client: Client;
  readonly #metadata = new Metadata();

  constructor(
    private readonly address: SparkAddress,
    private readonly timing: Timing,
  ) {
    this.#client = this.#newClient();
    for (const [name, value] of Object.entries(address.headers)) this.#metadata.set(name, value);
  }

  #newClient(): Client {
    const { endpoint, usesTls } = this.address;
    return new Client(`dns:${endpoint}`, usesTls ? credentials.createSsl() : credentials.createInsecure(), {
      'grpc.max_receive_message_length': -1,
      'grpc.keepalive_time_ms': this.timing.ping,
      'grpc.keepalive_timeout_ms': this.timing.answer,
      'grpc.use_local_subchannel_pool': 1,
    });
  }

  /** `dropped` ends the call without a word to the server. */
  async *replies(method: string, request: object, dropped: AbortSignal): AsyncGenerator<SparkReply> {
    const client = this.#client;
    const call = client.makeServerStreamRequest(pathOf(method), encoder(method), decodeReply, request, this.#metadata);
    const drop = (): void => call.cancel();
    dropped.addEventListener('abort', drop);
    // Pings start only once a server has greeted, and gRPC would wait for that without end.
    let isSilent = false;
    const greeting = setTimeout(() => {
      isSilent = client.getChannel().getConnectivityState(false) === connectivityState.CONNECTING;
      if (isSilent) drop();
    }, this.timing.answer);
    try {
      yield* call as AsyncIterable<SparkReply>;
    } catch (error) {
      const details = `No answer within ${this.timing.answer / 1000} seconds`;
      throw isSilent ? Object.assign(new Error(details), { code: status.UNAVAILABLE, details }) : error;
    } finally {
      clearTimeout(greeting);
      dropped.removeEventListener('abort', drop);
    }
  }

  /** A failure is passed over: in time, the server ends the work of a client that is gone. */
  tell(method: string, request: object): Promise<unknown> {
    const options = { deadline: Date.now() + this.timing.answer };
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

  /** Makes the next call connect afresh, unless the connection is sound. */
  renew(): void {
    if (this.#client.getChannel().getConnectivityState(false) === connectivityState.READY) return;
    this.close();
    this.#client = this.#newClient();
  }

  close(): void {
    this.#client.close();
  }
}
