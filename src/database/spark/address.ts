import { SluiceError } from '../../errors/sluice-error';

export interface SparkAddress {
  /** `HOST:PORT`. */
  endpoint: string;
  usesTls: boolean;
  userId?: string;
  userAgent?: string;
  /** The token, and the parameters that Spark does not define. */
  headers: Record<string, string>;
}

const DEFAULT_PORT = '15002';

// The string may hold a token, so no message quotes it.
const refusal = (fault: string): SluiceError =>
  new SluiceError({
    cause: `The connection string of --engine ${fault}.`,
    remedy: 'Write it like sc://HOST:PORT, or sc://HOST:PORT/;use_ssl=true;token=TOKEN.',
  });

function parameter(pair: string): [string, string] {
  const [, name, value = ''] = /^([\w.-]+)=(.*)$/.exec(pair) ?? [];
  if (!name) throw refusal('has a parameter that is not NAME=VALUE');
  try {
    return [name, decodeURIComponent(value)];
  } catch {
    throw refusal(`has a stray % in ${name}`);
  }
}

/** Reads a Spark Connect connection string. `defaultToken` counts where it has none. */
export function sparkAddress(text: string, defaultToken?: string): SparkAddress {
  const [, host, port = DEFAULT_PORT, rest = ''] =
    /^sc:\/\/([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:\/(;.*)?)?$/i.exec(text) ?? [];
  if (!host || Number(port) > 65_535) throw refusal('cannot be read');
  const given: Record<string, string | undefined> = Object.fromEntries(rest.split(';').filter(Boolean).map(parameter));
  const {
    token = defaultToken,
    use_ssl: ssl = 'false',
    user_id: userId,
    user_agent: userAgent,
    session_id: session,
    ...others
  } = given;
  if (!/^(true|false)$/i.test(ssl)) throw refusal('has a use_ssl that is neither true nor false');
  if (session !== undefined)
    throw refusal('has a session_id, but a run changes settings and so needs a session of its own');
  const headers = { ...others, ...(token && { authorization: `Bearer ${token}` }) } as Record<string, string>;
  if (Object.values(headers).some((value) => /[^ -~]/.test(value)))
    throw refusal('has a value that no header can hold');
  // As in Spark's own clients, a token leaves this machine only over TLS.
  const usesTls = ssl.toLowerCase() === 'true' || (!!token && host !== 'localhost');
  return { endpoint: `${host}:${port}`, usesTls, userId, userAgent, headers };
}
