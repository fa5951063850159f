import { sameName } from '../../../expression/column';
import { isIdName, wordsOf } from '../../../profile/names';
import type { TableRow } from '../../../run/results';

/** The places of the columns that say which record a row is. */
export interface Naming {
  key: number[];
  name: number[];
}

/** The likeliest first. */
const NAME_WORDS = [
  /^((first|given|fore|last|family|sur|full|company)?name|vorname|nachname|nom|prénom|nombre)$/,
  /^(title|company|firm|description|label|subject|bezeichnung|firma)$/,
];
const GIVEN_NAME = /^(firstname|givenname|forename|vorname|prénom)$/;
const FAMILY_NAME = /^(lastname|familyname|surname|nachname|nom)$/;

/** Words that differ from row to row, which a code or a category does not have. */
function tellsRowsApart(place: number, sample: TableRow[]): boolean {
  const values = sample.flatMap(({ cells }) => cells[place] || []);
  const words = new Set(values.filter((value) => /\p{L}{3}/u.test(value)));
  return words.size * 3 > sample.length;
}

/** `key` is the one that the flow declares. Without one, a column that is named like a key stands in, or else the first. */
export function namingOf(names: string[], data: number[], key: string[], sample: TableRow[]): Naming {
  const nameAt = (place: number): string => names[place] ?? '';
  const declared = key.flatMap((part) => data.find((place) => sameName(nameAt(place), part)) ?? []);
  const guessed = data.slice(0, 3).find((place) => isIdName(nameAt(place))) ?? data[0];
  const keyAt = declared.length > 0 || guessed === undefined ? declared : [guessed];

  const others = data.filter((place) => !keyAt.includes(place));
  const named = (pattern: RegExp): number | undefined =>
    others.find((place) => pattern.test(wordsOf(nameAt(place)).join('')));
  const [given, family] = [named(GIVEN_NAME), named(FAMILY_NAME)];
  if (given !== undefined && family !== undefined) return { key: keyAt, name: [given, family] };
  const byWord = NAME_WORDS.flatMap((pattern) =>
    others.filter((place) => wordsOf(nameAt(place)).some((word) => pattern.test(word))),
  );
  const name = byWord[0] ?? others.find((place) => tellsRowsApart(place, sample));
  return { key: keyAt, name: name === undefined ? [] : [name] };
}

type Cells = readonly (string | null | undefined)[];

export function keyText(cells: Cells, { key }: Naming): string {
  const parts = key.map((place) => cells[place]?.trim());
  return parts.some(Boolean) ? parts.map((part) => part || 'empty').join(' / ') : '';
}

export const nameText = (cells: Cells, { name }: Naming): string =>
  name.flatMap((place) => cells[place]?.trim() || []).join(' ');
