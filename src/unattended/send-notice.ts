import { SluiceError } from '../errors/sluice-error';
import { isLoopback } from '../http/hosts';
import { asJson } from '../run/workspace/state';
import type { Notice } from './notice';

const PATIENCE = 15_000;

const isMail = ({ protocol }: URL): boolean => /^smtps?:$/.test(protocol);

/** Its refusal does not quote the address, which may hold a password. */
export function noticeAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.hostname && (/^https?:$/.test(url.protocol) || (isMail(url) && url.searchParams.get('to')?.includes('@'))))
    return url;
  throw new SluiceError({
    cause: 'The address for notices is neither a webhook nor a mail server with a receiver.',
    remedy: 'Write it as https://HOST/PATH, or as smtp://USER:PASSWORD@HOST:587?to=ADDRESS.',
  });
}

const credentialsIn = ({ username, password }: URL): { user: string; pass: string } | undefined =>
  username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : undefined;

async function post(notice: Notice, url: URL): Promise<void> {
  const [{ send }, { basicToken }] = await Promise.all([import('../http/send.node'), import('../http/secrets')]);
  const signIn = credentialsIn(url);
  const headers = {
    'content-type': 'application/json',
    ...(signIn && { authorization: `Basic ${basicToken(signIn.user, signIn.pass)}` }),
  };
  const request = { method: 'POST', url: url.href, headers, body: JSON.stringify(notice) };
  const { status, body } = await send(request, AbortSignal.timeout(PATIENCE));
  await body?.pipeTo(new WritableStream());
  if (status >= 300) throw new Error(`it answered with status ${status}`);
}

async function mail(notice: Notice, url: URL): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const [auth, isLocal] = [credentialsIn(url), isLoopback(url)];
  // A plus in a mail address is no space.
  const query = new URLSearchParams(url.search.replaceAll('+', '%2B'));
  const to = query.getAll('to').flatMap((list) => list.split(','));
  const { rejected } = await createTransport({
    host: url.hostname.replaceAll(/[[\]]/g, ''),
    port: Number(url.port) || undefined,
    secure: url.protocol === 'smtps:',
    auth,
    // A password never crosses a network in the clear.
    requireTLS: auth !== undefined && !isLocal,
    ignoreTLS: isLocal,
    connectionTimeout: PATIENCE,
    greetingTimeout: PATIENCE,
    socketTimeout: PATIENCE,
  }).sendMail({
    from: query.get('from') ?? (auth?.user.includes('@') ? auth.user : to[0]),
    to,
    subject: `Sluice: ${notice.flow} ${notice.status === 'test' ? '(a test)' : 'needs attention'}`,
    text: `${notice.text}\n\n${asJson(notice)}`,
  });
  if (rejected.length > 0) throw new Error(`it turned down ${rejected.length} of the receivers`);
}

export async function sendNotice(notice: Notice, url: URL): Promise<void> {
  try {
    await (isMail(url) ? mail(notice, url) : post(notice, url));
  } catch (error) {
    const reason = error instanceof SluiceError ? error.problem.cause : (error as Error).message;
    const cause = `The notice could not be sent to ${url.host}: ${reason.replace(/\.$/, '')}.`;
    throw new SluiceError({ cause, remedy: 'Check the address for notices.' }, 'failed');
  }
}
