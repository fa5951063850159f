import { type Problem, SluiceError } from '../errors/sluice-error';
import type { HttpRequest, Network, Received } from './network';

export const LARGEST_REPLY = 256_000_000;
const ATTEMPTS = 5;
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 300_000;
/** The codes of failures that come before a request's first byte. */
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|SIGNATURE/;

export interface Reply {
  status: number;
  contentType: string;
  text: string;
}

export interface Patience {
  /** For one attempt, up to the reply's last byte. */
  seconds: number;
  /** The statuses that are worth another attempt. */
  retried: readonly number[];
  /** Whether the request can do no harm if it arrives twice, so that it is sent again after a lost connection. */
  isRepeatable: boolean;
}

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

export const isDenial = (status: number): boolean => [401, 403, 407].includes(status);

/** `status` is that of the reply which is the cause, if one is. */
export function fail(cause: string, remedy: string, status = 0): never {
  throw new SluiceError({ cause, remedy, ...(isDenial(status) && { isDenied: true }) }, 'failed');
}

/** A failure on the way to a host that has its own words, and that another attempt may get past. */
export class NoReply extends SluiceError {
  constructor(problem: Problem) {
    super(problem, 'failed');
  }
}

export const tooLarge = (host: string): never =>
  fail(`The reply from ${host} is larger than ${LARGEST_REPLY / 1e6} MB.`, 'Ask for less at a time.');

export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal.addEventListener('abort', end);
  });
}

/** Retry-After is a number of seconds or a date. */
function askedPause(header: string | null): number | undefined {
  const milliseconds = /^\s*[\d.]+\s*$/.test(header ?? '')
    ? Number(header) * 1000
    : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds);
}

async function read({ status, headers, body }: Received, host: string): Promise<Reply> {
  const contentType = headers.get('content-type') ?? '';
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1] ?? 'utf-8';
  const chunks: BlobPart[] = [];
  let size = 0;
  await body?.pipeTo(
    new WritableStream({
      write(chunk): void {
        size += chunk.length;
        if (size > LARGEST_REPLY) tooLarge(host);
        chunks.push(chunk);
      },
    }),
  );
  const bytes = await new Blob(chunks).arrayBuffer();
  try {
    return { status, contentType, text: new TextDecoder(charset, { fatal: isSuccess(status) }).decode(bytes) };
  } catch {
    return fail(`The reply from ${host} is not text in ${charset}.`, 'Have it answer in UTF-8.');
  }
}

/** Only a code such as ECONNREFUSED, since an error's message may quote the request. */
export function codeOf(error: unknown): string {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return typeof code === 'string' ? ` (${code})` : cause ? codeOf(cause) : '';
}

/** Whether a connection was made, and then broke. */
export const isBroken = (error: unknown): boolean => /UND_ERR_SOCKET|ECONNRESET|EPIPE/.test(codeOf(error));

function problemOnTheWay({ url, proxy }: HttpRequest, error: unknown): Problem {
  if (error instanceof NoReply) return error.problem;
  const [{ host }, way] = [new URL(url), proxy ? ` through the proxy ${new URL(proxy.url).host}` : ''];
  return isBroken(error)
    ? { cause: `The connection to ${host}${way} broke${codeOf(error)}.`, remedy: 'Check the network and the server.' }
    : {
        cause: `${host} could not be reached${way}${codeOf(error)}.`,
        remedy: 'Check the address, and that the server is up.',
      };
}

function unanswered({ cause, remedy }: Problem, isRepeatable: boolean): never {
  const mayRepeat = isRepeatable || NEVER_SENT.test(cause);
  return fail(
    cause,
    mayRepeat ? remedy : `${remedy} The call may have arrived, so look there before you send it again.`,
  );
}

/** Sends a request until it is answered, within limits. The last reply is given whatever its status. */
export async function exchange(
  request: HttpRequest,
  { seconds, retried, isRepeatable }: Patience,
  network: Pick<Network, 'send'>,
  signal: AbortSignal,
): Promise<Reply> {
  const { host } = new URL(request.url);
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted();
    const [isLast, ending] = [attempt === ATTEMPTS, new AbortController()];
    const end = (): void => ending.abort();
    const timer = setTimeout(end, seconds * 1000);
    signal.addEventListener('abort', end);
    let wait = FIRST_PAUSE * 2 ** (attempt - 1);
    try {
      const received = await network.send(request, ending.signal);
      const reply = await read(received, host);
      if (isLast || !retried.includes(reply.status)) return reply;
      wait = askedPause(received.headers.get('retry-after')) ?? wait;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof SluiceError && !(error instanceof NoReply)) throw error;
      if (ending.signal.aborted)
        unanswered(
          { cause: `${host} did not answer within ${seconds} seconds.`, remedy: 'Try again later.' },
          isRepeatable,
        );
      if (isLast || !isRepeatable) unanswered(problemOnTheWay(request, error), isRepeatable);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
    }
    if (wait > LONGEST_PAUSE)
      fail(`${host} is busy for the next ${Math.round(wait / 60_000)} minutes.`, 'Run again then.');
    await pause(wait, signal);
  }
}
