import type { Cleanse } from './service';

export const cleanseEmail: Cleanse = ({ in_email: given = '' }, { default_email: fallback = '' }) => {
  if (!given.trim()) return { out_email: fallback, tag_value: 'EMPTY_OR_WHITESPACES', tag_category: 'MISSING' };
  const [, name, domain] = /^([^\s@]+)@([^\s@.]+(?:\.[^\s@.]+)+)$/.exec(given.trim()) ?? [];
  if (!domain) return { out_email: fallback, tag_value: 'INVALID_EMAIL', tag_category: 'INVALID' };
  const address = `${name}@${domain.toLowerCase()}`;
  return address === given
    ? { out_email: address, tag_value: 'VALID_EMAIL', tag_category: 'VALID' }
    : { out_email: address, tag_value: 'NORMALIZED_EMAIL', tag_category: 'CLEANSED' };
};
