import { choice, defineBuiltIn } from '../define';
import { BY_COUNTRY, NO_COUNTRY } from './by-country';

export const EMAIL = defineBuiltIn({
  subject: 'email',
  label: 'Email address',
  description: 'Trims an address, and writes its domain in lower case. It does not ask whether the mailbox exists.',
  mended: 'Spaces or capitals were mended.',
  invalid: 'It is not an email address.',
  tags: [
    {
      name: 'COULD_NOT_VERIFY',
      category: 'INVALID',
      description: 'Its domain is not a full one, such as example.com.',
    },
  ],
  load: async () => (await import('../cleansers/email')).mendEmail,
});

export const PHONE = defineBuiltIn({
  subject: 'phone',
  label: 'Phone number',
  description: "Checks a number against its country's numbering plan, and writes it in E.164: +442079460958.",
  mended: 'It was rewritten in E.164.',
  invalid: 'It is not a phone number of its country.',
  ...BY_COUNTRY,
  outputs: [
    {
      name: 'out_extension',
      description: 'The extension. If this has no column, out_phone ends with it: +12024561111 ext. 204.',
    },
  ],
  tags: [
    { name: 'EXTENSION_SPLIT_OFF', category: 'CLEANSED', description: 'Its extension was moved to out_extension.' },
    {
      name: 'EXTENSION_KEPT',
      category: 'CLEANSED',
      description: 'It was rewritten in E.164, followed by its extension.',
    },
    NO_COUNTRY,
  ],
  load: async (parameters, unused) => (await import('../cleansers/phone')).phoneMender(parameters, unused),
});

export const COUNTRY = defineBuiltIn({
  subject: 'country',
  label: 'Country',
  description: "Turns a country's ISO 3166 code, or its English, French, German or Spanish name, into one form.",
  mended: 'It was rewritten in the chosen form.',
  invalid: 'It is not the name or the code of a country.',
  parameters: [
    choice('format', 'The form to write: DE, DEU, 276 or Germany.', ['alpha2', 'alpha3', 'numeric', 'name']),
  ],
  tags: [{ name: 'AMBIGUOUS_COUNTRY', category: 'INVALID', description: 'More than one country has this name.' }],
  load: async (parameters) => (await import('../cleansers/country')).countryMender(parameters),
});

export const POSTAL_CODE = defineBuiltIn({
  subject: 'postal_code',
  label: 'Postal code',
  description: "Checks a code's shape for its country, and mends capitals and spacing. A lost zero is not put back.",
  mended: 'Capitals or spacing were mended.',
  invalid: "It does not have the shape of its country's postal codes.",
  ...BY_COUNTRY,
  tags: [
    NO_COUNTRY,
    { name: 'COULD_NOT_VERIFY', category: 'INVALID', description: 'No postal codes are known for its country.' },
  ],
  load: async (parameters) => (await import('../cleansers/postal-code')).postalCodeMender(parameters),
});

export const WEB_ADDRESS = defineBuiltIn({
  subject: 'url',
  label: 'Web address',
  description: 'Checks an http, https or ftp URL, and writes its scheme and host in lower case. It is not visited.',
  mended: 'Spaces, capitals or the scheme were mended.',
  invalid: 'It is not a web address.',
  longest: 8000,
  parameters: [choice('scheme', 'What to put before an address that has no scheme.', ['', 'https', 'http'])],
  tags: [
    {
      name: 'NO_SCHEME',
      category: 'INVALID',
      description: 'It does not start with https:// or the like; the parameter scheme can add that.',
    },
  ],
  load: async (parameters) => (await import('../cleansers/url')).urlMender(parameters),
});

export const IP_ADDRESS = defineBuiltIn({
  subject: 'ip_address',
  label: 'IP address',
  description: 'Checks an IPv4 or IPv6 address, and writes IPv6 in the short form of RFC 5952.',
  mended: 'It was trimmed or shortened.',
  invalid: 'It is not an IP address.',
  outputs: [{ name: 'out_version', description: '4 or 6.' }],
  tags: [
    {
      name: 'AMBIGUOUS_IP_ADDRESS',
      category: 'INVALID',
      description: 'A part has a leading zero, which some programs read as octal.',
    },
  ],
  load: async () => (await import('../cleansers/ip-address')).mendIpAddress,
});
