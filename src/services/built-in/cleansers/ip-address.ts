import isIP from 'validator/es/lib/isIP';
import type { Mend } from '../define';

const [FOUR, SIX] = [{ out_version: '4' }, { out_version: '6' }];

const dotted = (group: string): string => `${parseInt(group, 16) >> 8}.${parseInt(group, 16) & 255}`;

export const mendIpAddress: Mend = (text) => {
  if (isIP(text, 4)) return { value: text, more: FOUR };
  if (isIP(text.replace(/\b0+(?=\d)/g, ''), 4)) return { tag: 'AMBIGUOUS_IP_ADDRESS' };
  const url = `http://[${text}]`;
  if (!isIP(text, 6) || !URL.canParse(url)) return undefined;
  // A URL's host has the short form, except that RFC 5952 keeps the dots of a mapped IPv4 address.
  const value = new URL(url).hostname
    .slice(1, -1)
    .replace(/^::ffff:(\w+):(\w+)$/, (_, high: string, low: string) => `::ffff:${dotted(high)}.${dotted(low)}`);
  return { value, more: SIX };
};
