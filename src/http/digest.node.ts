import { createHash, randomBytes } from 'node:crypto';
import type { ProxySettings } from './network';

const HASHES: Record<string, string> = { MD5: 'md5', 'SHA-256': 'sha256', 'SHA-512-256': 'sha512-256' };

const quoted = (text: string): string => `"${text.replaceAll(/["\\]/g, '\\$&')}"`;

/** The answer to a Digest challenge, as RFC 7616 has it, unless the challenge is of another kind. */
export function digestAnswer(
  challenge: string,
  { method, uri }: { method: string; uri: string },
  { user, password }: Pick<ProxySettings, 'user' | 'password'>,
  cnonce = randomBytes(16).toString('hex'),
): string | undefined {
  const pairs = (/\bDigest\s(.*)/i.exec(challenge)?.[1] ?? '').matchAll(/(\w+)=(?:"((?:[^"\\]|\\.)*)"|([^\s,]+))/g);
  // Reversed, so that the first of two equal keys wins: another scheme's challenge may follow.
  const asked = new Map(
    [...pairs]
      .reverse()
      .map(([, key = '', text, token]) => [key.toLowerCase(), token ?? text?.replaceAll(/\\(.)/g, '$1')]),
  );
  const { realm = '', nonce, opaque, qop, algorithm = 'MD5' } = Object.fromEntries(asked);
  const hashName = HASHES[algorithm.toUpperCase().replace(/-SESS$/, '')];
  if (!nonce || !hashName) return undefined;

  const hash = (...parts: string[]): string => createHash(hashName).update(parts.join(':')).digest('hex');
  const identity = hash(user, realm, password);
  const key = /-sess$/i.test(algorithm) ? hash(identity, nonce, cnonce) : identity;
  const response = hash(key, nonce, ...(qop ? ['00000001', cnonce, 'auth'] : []), hash(method, uri));
  const texts = Object.entries({ username: user, realm, nonce, uri, response, opaque, cnonce: qop && cnonce });
  const parts = texts.flatMap(([name, text]) => (text === undefined ? [] : `${name}=${quoted(text)}`));
  return `Digest ${[...parts, `algorithm=${algorithm}`, ...(qop ? ['qop=auth', 'nc=00000001'] : [])].join(', ')}`;
}
