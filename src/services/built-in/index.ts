import type { BuiltIn } from './service';

const email: BuiltIn = {
  name: 'cleanse_email',
  label: 'Email address',
  description: 'Trims an address, and writes its domain in lower case.',
  inputColumns: [{ name: 'in_email', description: 'The address.' }],
  outputColumns: [
    { name: 'out_email', description: 'The cleansed address.' },
    { name: 'tag_value', description: 'What was found.' },
    { name: 'tag_category', description: 'VALID, CLEANSED, INVALID or MISSING.' },
  ],
  parameters: [{ name: 'default_email', description: 'Stands in for a bad or missing address.', isDefaultValue: true }],
  tags: [
    { name: 'VALID_EMAIL', category: 'VALID', description: 'It is right as it is.' },
    { name: 'NORMALIZED_EMAIL', category: 'CLEANSED', description: 'Spaces or capitals were mended.' },
    { name: 'INVALID_EMAIL', category: 'INVALID', description: 'It is not an email address.' },
    { name: 'EMPTY_OR_WHITESPACES', category: 'MISSING', description: 'It is empty.' },
  ],
  load: async () => (await import('./email')).cleanseEmail,
};

/** Every built-in service, in the order that lists show. */
export const BUILT_INS: readonly BuiltIn[] = [email];
