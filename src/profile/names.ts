// What a column's name hints at. The values decide first; a name settles what they leave open.

export const wordsOf = (name: string): string[] =>
  name
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

const hasWord =
  (pattern: RegExp) =>
  (name: string): boolean =>
    wordsOf(name).some((word) => pattern.test(word));

const ID = /^(id|key|code|no|nr|num|number|ref|sku|uuid|guid)$/;

export const isIdName = (name: string): boolean => ID.test(wordsOf(name).at(-1) ?? '');

/** Codes that several rows may well share. */
export const isContactName = hasWord(/^(zip|zipcode|postal|postcode|plz|phone|telephone|tel|fax)$/);

/** Digits of a fixed length that are no amount. */
export const isCodeName = (name: string): boolean => isContactName(name) || hasWord(/^(ssn|ean|isbn|pin|code)$/)(name);

export const isNeverNegative = hasWord(
  /^(age|height|weight|length|width|price|qty|quantity|count|salary|population|duration|distance)$/,
);

export const isAmountName = (name: string): boolean =>
  !isIdName(name) &&
  (isNeverNegative(name) || hasWord(/^(amount|total|sum|balance|cost|income|revenue|sales|value|score)$/)(name));

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<=s|x|ch|sh)es$|(?<!s|u)s$/, '');

/** Whether a column is named after a table, as `region_id` after regions, or as that table's key is. */
export function pointsTo(column: string, table: string, key: string): boolean {
  const stems = (name: string): string[] =>
    wordsOf(name)
      .filter((word) => !ID.test(word))
      .map(singular);
  const own = stems(column)
    .join('')
    .replace(/(?<=...)id$/, '');
  if (own === '') return false;
  const isAfterTable = stems(table).some((stem) => own.endsWith(stem) || (own.length > 3 && stem.startsWith(own)));
  return isAfterTable || (isIdName(key) && wordsOf(column).join('') === wordsOf(key).join(''));
}

/** Different in every row of a short table, and yet no key. */
export const isPersonName = (name: string): boolean =>
  /^(first|last|given|family|middle|fore|sur)name$/.test(wordsOf(name).join(''));

const SCALES: Record<string, [min: number, max: number]> = {
  latitude: [-90, 90],
  lat: [-90, 90],
  longitude: [-180, 180],
  lon: [-180, 180],
  lng: [-180, 180],
  age: [0, 125],
};

/** The bounds that a name implies, if the values are in the usual unit. */
export const scaleOf = (name: string): [min: number, max: number] | undefined =>
  Object.entries(SCALES).find(([word]) => word === wordsOf(name).at(-1))?.[1];
