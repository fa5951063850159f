import { inJava, repeatsNothing } from '../../patterns/java';
import { escapedForPattern, piecesOf } from '../../patterns/pieces';
import { constant, quoted, type SparkTerm, unsupported } from './terms';

const javaPattern = (re2: string): string => inJava(re2, unsupported);

/** For where it matters what is matched, and not only whether. */
function cuttingPattern(re2: string): string {
  if (repeatsNothing(re2)) throw unsupported('a repeated bracket that can match nothing, as in (a|)*');
  return javaPattern(re2);
}

/** After an empty match Java moves on by half a character, where the character takes two units. */
const AT_CHARACTER = String.raw`(?![\uDC00-\uDFFF])`;

const isOneCharacter = (re2: string): boolean => piecesOf(re2).length === 1 && /^(\[|\\[dsw]|\w)/.test(re2);

export const matches = (text: string, pattern: SparkTerm | undefined, whole: boolean): string => {
  const java = javaPattern(constant(pattern));
  return `regexp_like(${text}, ${quoted(whole ? `^(?:${java})\\z` : java)})`;
};

export const allMatches = (text: string, pattern: SparkTerm | undefined, group = '0'): string =>
  `regexp_extract_all(${text}, ${quoted(`${AT_CHARACTER}(?:${cuttingPattern(constant(pattern))})`)}, ${group})`;

/** A map from each name to its group in the first match. */
export function namedGroups(text: string, pattern: SparkTerm | undefined, names: SparkTerm | undefined): string {
  if (!names?.items) throw unsupported('regexp_extract');
  const group = `regexp_extract(${text}, ${quoted(javaPattern(constant(pattern)))}, _n)`;
  return `map_from_arrays(${names.sql}, transform(sequence(1, ${names.items.length}), _n -> ${group}))`;
}

/** RE2 inserts a group with \1, and Java with $1, which would take in a digit that follows. */
function replacement({ sql, text }: SparkTerm, shift: number): string {
  const java = (found: string, group?: string): string =>
    group ? `$${Number(group) + shift}` : found.length === 1 ? `\\${found}` : found;
  if (text !== undefined) return quoted(text.replaceAll(/\\(\d)|\\.|[$\d]/gs, java));
  const piece = String.raw`CASE WHEN length(_r) = 1 THEN '\\' || _r WHEN _r = '\\\\' THEN _r ELSE '$' || (CAST(substr(_r, 2) AS INT) + ${shift}) END`;
  return String.raw`array_join(transform(regexp_extract_all(${sql}, r'(?s)\\.|.', 0), _r -> ${piece}), '')`;
}

export function replaced(text: string, pattern: SparkTerm | undefined, by: SparkTerm, everywhere: boolean): string {
  const re2 = constant(pattern);
  const java = cuttingPattern(re2);
  // Spark replaces every match, so the pattern takes in all that comes before the first.
  if (!everywhere)
    return `regexp_replace(${text}, ${quoted(`^((?s:.*?))(?:${java})`)}, ${replacement({ ...by, text: `\\0${constant(by)}` }, 1)})`;
  // RE2 passes over an empty match that touches the match before it.
  const each = isOneCharacter(re2) ? java : String.raw`${AT_CHARACTER}(?>${java})(?:^|(?!\G))`;
  return `regexp_replace(${text}, ${quoted(each)}, ${replacement(by, 0)})`;
}

export const splitBy = (text: string, separator: SparkTerm | undefined): string =>
  `split(${text}, ${quoted(escapedForPattern(constant(separator)))})`;

/** Spark's LIKE always has an escape character, and allows it only before a wildcard or itself. */
export function likePattern(pattern: SparkTerm, escape?: SparkTerm): string {
  if (pattern.text === undefined && !escape) return String.raw`replace(${pattern.sql}, '\\', '\\\\')`;
  const pieces = new RegExp(`${escape ? `${escapedForPattern(constant(escape))}(.)` : '(\\\\)'}|\\\\`, 'gsu');
  return quoted(
    constant(pattern).replaceAll(pieces, (all, sign: string = all) => (/[%_\\]/.test(sign) ? `\\${sign}` : sign)),
  );
}
