import type { BuiltIn } from '../service';

/** For a service whose values mean something only within a country. */
export const BY_COUNTRY = {
  inputs: [{ name: 'in_country', description: "The row's country, as a name or a code.", isOptional: true }],
  parameters: [{ name: 'default_country', description: 'The country of rows that name none, such as US.' }],
};

export const NO_COUNTRY: BuiltIn['tags'][number] = {
  name: 'UNKNOWN_COUNTRY',
  category: 'INVALID',
  description: 'Its country is not known: map in_country to a column of countries, or set default_country.',
};
