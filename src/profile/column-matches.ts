// Which columns of two tables are likely the same, from their names and first rows.
import { counted, likelyMeant } from '../errors/wording';

export interface NamedSample {
  name: string;
  /** Some of its filled cells. */
  values?: readonly string[];
}

export interface ColumnMatch {
  wanted: string;
  offered: string;
  reason: string;
}

const squeezed = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');

/** Equal but for case, spaces and signs. */
export const isSpelledAlike = (a: string, b: string): boolean => squeezed(a) !== '' && squeezed(a) === squeezed(b);

const shapeOf = (value: string): string =>
  value.includes('@')
    ? '@'
    : value
        .replaceAll(/\p{Lu}+/gu, 'A')
        .replaceAll(/\p{Ll}+/gu, 'a')
        // The number in a code such as C7 or C120 has no set length.
        .replaceAll(/(?<=^A-?)\d+$|\d/g, '9');

interface Digest {
  name: string;
  distinct: Set<string>;
  /** The share of its values that has each shape. */
  shapes: Map<string, number>;
}

function digestOf({ name, values = [] }: NamedSample): Digest {
  const shapes = new Map<string, number>();
  for (const shape of values.map(shapeOf)) shapes.set(shape, (shapes.get(shape) ?? 0) + 1 / values.length);
  return { name, shapes, distinct: new Set(values.map((value) => value.trim().toLowerCase())) };
}

/** The surest first. Each gives its reason where it holds. */
const SIGNS: ((a: Digest, b: Digest) => string | false)[] = [
  (a, b) => isSpelledAlike(a.name, b.name) && 'Nearly the same name',
  (a, b) => {
    const shared = [...a.distinct].filter((value) => b.distinct.has(value)).length;
    const isMost = shared > 1 && 2 * shared >= Math.max(a.distinct.size, b.distinct.size);
    return isMost && `${counted(shared, 'value')} in common`;
  },
  (a, b) => Math.min(a.name.length, b.name.length) > 2 && !!likelyMeant(a.name, [b.name]) && 'A similar name',
  (a, b) => {
    const overlap = [...a.shapes].reduce((sum, [shape, share]) => sum + Math.min(share, b.shapes.get(shape) ?? 0), 0);
    return overlap > 0.6 && 'Its values look alike';
  },
];

/** Each column is in at most one match. A sign that fits several columns proposes none of them. */
export function columnMatches(wanted: readonly NamedSample[], offered: readonly NamedSample[]): ColumnMatch[] {
  const [ours, theirs] = [new Set(wanted.map(digestOf)), new Set(offered.map(digestOf))];
  return SIGNS.flatMap((sign) => {
    const found = [...ours].flatMap((a) =>
      [...theirs].flatMap((b) => {
        const reason = sign(a, b);
        return reason ? { a, b, reason } : [];
      }),
    );
    const uses = new Map<Digest, number>();
    for (const column of found.flatMap(({ a, b }) => [a, b])) uses.set(column, (uses.get(column) ?? 0) + 1);
    return found
      .filter(({ a, b }) => uses.get(a) === 1 && uses.get(b) === 1)
      .map(({ a, b, reason }) => {
        ours.delete(a);
        theirs.delete(b);
        return { wanted: a.name, offered: b.name, reason };
      });
  });
}
