import isFQDN from 'validator/es/lib/isFQDN';
import isIP from 'validator/es/lib/isIP';
import type { Mend } from '../define';
import type { Values } from '../service';

const PARTS = /^(?:(https?|ftp):\/\/([^/?#@]+@)?)?(\[[^\]]+\]|[^/?#:@]+)((?::\d+)?(?:[/?#].*)?)$/i;

const isHost = (host: string): boolean =>
  isFQDN(host, { allow_underscores: true }) || isIP(host.replace(/^\[(.*)\]$/, '$1'));

export function urlMender({ scheme: usual }: Values): Mend {
  return (text) => {
    // A browser's parser would drop or rewrite these, and so pass an address that others cannot use.
    if (/[\s\p{C}\\<>"]/u.test(text)) return undefined;
    const [, typedScheme, user = '', typedHost, rest] = PARTS.exec(text) ?? [];
    const [scheme, host] = [typedScheme?.toLowerCase() ?? usual, typedHost?.toLowerCase()];
    if (!host || !isHost(host)) return undefined;
    if (!scheme) return { tag: 'NO_SCHEME' };
    const url = `${scheme}://${user}${host}${rest}`;
    return URL.canParse(url) ? url : undefined;
  };
}
