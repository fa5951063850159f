import isEmail from 'validator/es/lib/isEmail';
import type { Mend } from '../define';

/** Most addresses, and too short to break any limit. The library takes several times as long over them. */
const ORDINARY = /^(?=.{1,63}$)[\w+-]+(?:\.[\w+-]+)*@(?:[a-z\d]+(?:-[a-z\d]+)*\.)+[a-z]{2,}$/;

export const mendEmail: Mend = (text) => {
  if (ORDINARY.test(text)) return text;
  const at = text.lastIndexOf('@');
  // The library throws on half a surrogate pair, and lets a quoted name hold a line break.
  if (at < 1 || /[\p{C}\s]/u.test(text)) return undefined;
  const address = text.slice(0, at) + text.slice(at).toLowerCase();
  if (ORDINARY.test(address) || isEmail(address)) return address;
  return !address.includes('.', at) && isEmail(address, { require_tld: false })
    ? { tag: 'COULD_NOT_VERIFY' }
    : undefined;
};
