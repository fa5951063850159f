import { SluiceError } from '../errors/sluice-error';

/** What `--allow-host` was given, as NAME for every port, or as NAME:PORT. */
export function hostIn(text: string): string {
  const address = text.includes('://') ? text : `http://${text}`;
  if (!URL.canParse(address) || /[*@]/.test(text))
    throw new SluiceError({ cause: `"${text}" cannot be allowed.`, remedy: 'Name one host, such as dq.example.com.' });
  // URL drops a port that is its scheme's own.
  const port = /^[^/]*\/\/[^/?#]*:(\d+)([/?#]|$)/.exec(address)?.[1];
  return new URL(address).hostname + (port === undefined ? '' : `:${Number(port)}`);
}

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export const hostWithPort = ({ hostname, port, protocol }: URL): string =>
  `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;

/** `hosts` are as `hostIn` gives them. */
export const isAmong = (url: URL, hosts: readonly string[]): boolean =>
  hosts.includes(url.hostname) || hosts.includes(hostWithPort(url));
