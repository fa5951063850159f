// Gives each column of a pair its level.
import { type Sql, sql } from '../../database/sql';
import { PLACEHOLDER } from '../../expression/placeholder';
import { LEVEL } from './levels';
import { at, eachPlace, placesTo, type MatchRecords, withRecords } from './records';

const squeezed = (text: Sql): Sql => sql`replace(${text}, ' ', '')`;

/** Two letters that changed places are one edit. That measure is slow, so it is asked only where it can matter. */
const isOneEdit = (x: Sql, y: Sql): Sql => sql`
  CASE WHEN abs(strlen(${x}) - strlen(${y})) > 1 OR jaro_similarity(${x}, ${y}) < 0.5 THEN false WHEN levenshtein(${x}, ${y}) = 1 THEN true
    WHEN strlen(${x}) = strlen(${y}) AND hamming(${x}, ${y}) = 2 THEN damerau_levenshtein(${x}, ${y}) = 1 ELSE false END`;

/** As "ltd" is of "limited". */
const isShortFor = (short: Sql, long: Sql): Sql =>
  sql`(strlen(${short}) < least(5, strlen(${long}) - 1) AND ${long} LIKE regexp_replace(${short}, '(.)', '\1%', 'g'))`;

const isAmong = (place: Sql, places: number[]): Sql => sql`${place} IN (${sql.join([-1, ...places])})`;

const [WORD, OTHER] = [sql`word`, sql`other`];

/** How a word is found on the other side. An initial, or another ending as in "Paul" and "Paula", may be another name. */
const FOUND = { not: 0, perhaps: 1, misspelled: 2, plainly: 3 };

/** In a name, these make another name as easily as a slip: Paul and Pauline, Hansen and Jansen, Joan and John. */
const MAY_BE_OTHER_NAME = sql`(is_name AND (starts_with(word, other) OR starts_with(other, word) OR unicode(word) <> unicode(other)
  OR (greatest(length(word), length(other)) < 5 AND length(word) = length(other) AND levenshtein(word, other) = 1)))`;

const FOUND_AS_OTHER = sql`CASE
  WHEN word < 'a' OR other < 'a' THEN CASE WHEN ltrim(word, '0') = ltrim(other, '0') THEN ${FOUND.plainly} END
  WHEN ascii(word) = ascii(other) AND (${isShortFor(WORD, OTHER)} OR ${isShortFor(OTHER, WORD)})
    THEN CASE WHEN length(word) = 1 OR ${MAY_BE_OTHER_NAME} THEN ${FOUND.perhaps} ELSE ${FOUND.plainly} END
  WHEN greatest(strlen(word), strlen(other)) > 3 AND ${isOneEdit(WORD, OTHER)}
    THEN CASE WHEN right(word, 1) = right(other, 1) AND NOT ${MAY_BE_OTHER_NAME} THEN ${FOUND.misspelled} ELSE ${FOUND.perhaps} END END`;

/** The short numbers that follow a word, as in "Store 12" and "Fund II". */
const laterNumbers = (text: Sql): Sql => sql`regexp_extract_all(${text}, '\pL 0*(\d{1,4}|[ivx]{1,7})\b', 1)`;

const digitsOf = (text: Sql): Sql => sql`ltrim(regexp_replace(${text}, '\D+', '', 'g'), '0')`;

/**
 * For each `id` of `unlike`: how much of either side's words the other has, by their rarity. A stray word is one that the
 * other lacks and that is not usual in its column. Where both sides have a word of their own, they may be two names.
 */
function wordCover(unlike: Sql, { words, count, names }: MatchRecords): Sql {
  const side = (isFirst: boolean, own: Sql, other: Sql): Sql =>
    sql`SELECT id, place, ${isFirst} AS is_first, unnest(string_split(${own}, ' ')) AS word, ${other} AS text FROM ${unlike}`;
  const share = (test: Sql): Sql =>
    sql`sum(weight * (is_found AND ${test})::INTEGER) / sum(weight * (${test})::INTEGER)`;
  return sql`
    SELECT id, ${share(sql`is_first`)} AS x_cover, ${share(sql`NOT is_first`)} AS y_cover,
      bool_or(is_first AND is_own) AND bool_or(NOT is_first AND is_own) OR bool_or(found = ${FOUND.perhaps}) AS may_be_two,
      bool_or(NOT is_found AND uses < ${Math.max(3, count / 50)}) AS has_stray
    FROM (
      SELECT id, is_first, coalesce(known.uses, 2) AS uses,
        round(log2(${count + 200} / coalesce(known.uses, 2)) * least(strlen(word) + 1, 6))::INTEGER + 1 AS weight,
        CASE WHEN is_there OR (strlen(word) > 3 AND contains(${squeezed(sql`text`)}, word)) THEN ${FOUND.plainly}
          ELSE coalesce(list_max(list_transform(string_split(text, ' '), lambda other: ${FOUND_AS_OTHER})), ${FOUND.not}) END AS found,
        found > ${FOUND.not} AS is_found, found = ${FOUND.not} OR (found = ${FOUND.misspelled} AND known.uses IS NOT NULL) AS is_own
      FROM (
        SELECT *, contains(' ' || text || ' ', ' ' || word || ' ') AS is_there, ${isAmong(sql`place`, names)} AS is_name
        FROM (${side(true, sql`x`, sql`y`)} UNION ALL ${side(false, sql`y`, sql`x`)})) AS own
      LEFT JOIN (SELECT place, word AS hashed, uses FROM ${words}) AS known ON known.place = own.place AND hashed = hash(word))
    GROUP BY id`;
}

const [X, Y] = [sql`x`, sql`y`];

const LEVEL_OF_UNLIKE = sql`CASE
  WHEN ${squeezed(X)} = ${squeezed(Y)} THEN CASE WHEN digits_differ THEN ${LEVEL.digit} ELSE ${LEVEL.same} END
  WHEN is_one_number THEN ${LEVEL.slip}
  WHEN greatest(x_cover, y_cover) >= 0.5 AND len(${laterNumbers(X)}) > 0 AND len(${laterNumbers(Y)}) > 0
    AND NOT list_has_all(${laterNumbers(X)}, ${laterNumbers(Y)}) AND NOT list_has_all(${laterNumbers(Y)}, ${laterNumbers(X)}) THEN ${LEVEL.numbered}
  WHEN x_cover = 1 AND NOT digits_differ AND list_sort(string_split(x, ' ')) = list_sort(string_split(y, ' ')) THEN ${LEVEL.same}
  WHEN longer > 1 AND ${isOneEdit(squeezed(X), squeezed(Y))} THEN CASE WHEN digits_differ THEN ${LEVEL.digit} ELSE ${LEVEL.slip} END
  WHEN least(x_cover, y_cover) = 1 AND NOT has_stray AND NOT digits_differ THEN ${LEVEL.slip}
  WHEN least(x_cover, y_cover) >= 0.8 THEN ${LEVEL.close}
  WHEN greatest(x_cover, y_cover) = 1 THEN ${LEVEL.inside}
  WHEN jaro >= 0.7 AND levenshtein(x, y) * 4 <= longer THEN ${LEVEL.close}
  WHEN greatest(x_cover, y_cover) >= 0.5 OR (jaro >= 0.8 AND x >= 'a') OR (jaro >= 0.7 AND levenshtein(x, y) * 2.5 <= longer) THEN ${LEVEL.partly}
  ELSE ${LEVEL.different} END`;

/** A long number may have a short prefix that the other lacks, such as a country's code. */
const isPrefixed = (long: Sql, short: Sql): Sql =>
  sql`(strlen(${short}) > 6 AND strlen(${long}) - strlen(${short}) <= 3 AND ends_with(${long}, ${short}))`;

const numbersIn = (text: Sql): Sql => sql`regexp_extract_all(${text}, '\b\d+\b')`;
const joinedNumbers = (text: Sql): Sql => sql`array_to_string(${numbersIn(text)}, '')`;

/** The same digits are another number where they are parted otherwise, as in 1/12 and 11/2, or 1.5 and 15. */
const DIGITS_DIFFER = sql`CASE
  WHEN starts_with(x, '-') <> starts_with(y, '-') THEN true
  WHEN ${digitsOf(X)} = ${digitsOf(Y)} THEN CASE
    WHEN regexp_full_match(x, '[-\d ]+') THEN ${squeezed(X)} = ${squeezed(Y)} AND (strlen(x) = strlen(y) OR strlen(${squeezed(X)}) < 7)
    ELSE ${numbersIn(X)} <> ${numbersIn(Y)} AND coalesce(${joinedNumbers(X)} = ${joinedNumbers(Y)}, false) AND strlen(${digitsOf(X)}) < 7 END
  ELSE NOT (${isPrefixed(digitsOf(X), digitsOf(Y))} OR ${isPrefixed(digitsOf(Y), digitsOf(X))}) END`;

/** Two "unknown"s do not agree. Beside another value it still differs, since Nan may be a name, and a merge must not lose that value. */
const SHARE_A_PLACEHOLDER = sql`CASE WHEN x = y AND strlen(x) < 10 THEN regexp_matches(${squeezed(X)}, ${PLACEHOLDER}) ELSE false END`;

/**
 * `a, b, clashes`, and for each column the level `l0`, the number of records with the commoner value `uses0`, and what the
 * shorter value's length tells, `bits0`. A pair clashes where a cell differs by more than spelling.
 */
export function compared(pairs: Sql, records: MatchRecords): Sql {
  const { width, values } = records;
  const side = (name: string, i: number): Sql => sql`${sql.raw(name)}.${at('v', i)}`;
  const isSwapped = (i: number): Sql => {
    const isIn = (j: number): Sql =>
      sql`(${side('x', j)} IS DISTINCT FROM ${side('y', j)} AND jaro_similarity(${side('x', i)}, ${side('y', j)}, 0.85) > 0)`;
    const others = placesTo(width).filter((j) => j !== i);
    return sql`CASE WHEN ${side('x', i)} <> ${side('y', i)} THEN ${sql.join([false, ...others.map(isIn)], ' OR ')} END`;
  };
  const spread = (cell: (i: number) => Sql): Sql => sql`unnest([${eachPlace(width, cell)}])`;
  const gathered = (name: string, value: Sql): Sql =>
    eachPlace(width, (i) => sql`max(CASE WHEN place = ${i} THEN ${value} END) AS ${at(name, i)}`);
  // A misspelling is far rarer than the name that it stands for. Jan and Jon are both usual.
  const areTwoNames = sql`${isAmong(sql`cells.place`, records.names)} AND least(x_uses, y_uses) > greatest(2, greatest(x_uses, y_uses) / 20)`;
  const usesOf = (name: Sql, text: Sql): Sql =>
    sql`LEFT JOIN ${values} AS ${name} ON ${name}.place = cells.place AND ${name}.value = hash(cells.${text})`;
  return sql`
    WITH cells AS MATERIALIZED (
      FROM (
        SELECT a, b, ${spread((i) => sql`${i}`)} AS place, ${spread((i) => side('x', i))} AS x, ${spread((i) => side('y', i))} AS y, ${spread(isSwapped)} AS is_swapped
        FROM ${withRecords(pairs, records)})
      WHERE x IS NOT NULL AND y IS NOT NULL AND NOT ${SHARE_A_PLACEHOLDER}),
    unlike AS MATERIALIZED (
      SELECT row_number() OVER () AS id, *, greatest(strlen(x), strlen(y)) AS longer, jaro_similarity(x, y) AS jaro, ${DIGITS_DIFFER} AS digits_differ
      FROM (SELECT DISTINCT place, x, y FROM cells WHERE x <> y)
      WHERE jaro >= 0.65 OR contains(x, y) OR contains(y, x) OR list_has_any(string_split(x, ' '), string_split(y, ' '))),
    judged AS (
      SELECT place, x, y, ${LEVEL_OF_UNLIKE} AS likeness, NOT is_one_number AND (may_be_two OR has_stray OR digits_differ) AS is_more_than_spelling
      FROM (SELECT *, NOT digits_differ AND regexp_full_match(x || y, '[\d ]+') AS is_one_number FROM unlike) JOIN (${wordCover(sql`unlike`, records)}) USING (id)),
    levelled AS (
      SELECT a, b, cells.place, is_more_than_spelling, coalesce(of_x.uses, 1) AS x_uses, coalesce(of_y.uses, 1) AS y_uses,
        least(strlen(cells.x), strlen(cells.y)) * CASE WHEN cells.x < 'a' THEN 2.5 ELSE 1.5 END AS bits,
        CASE WHEN cells.x = cells.y THEN ${LEVEL.same}
          WHEN likeness BETWEEN ${LEVEL.slip} AND ${LEVEL.close} AND ${areTwoNames} THEN ${LEVEL.partly} WHEN likeness < ${LEVEL.swapped} THEN likeness WHEN is_swapped THEN ${LEVEL.swapped}
          ELSE coalesce(likeness, ${LEVEL.different}) END AS level
      FROM cells LEFT JOIN judged USING (place, x, y) ${usesOf(sql`of_x`, X)} ${usesOf(sql`of_y`, Y)})
    SELECT a, b, bool_or(level > ${LEVEL.same} AND (level >= ${LEVEL.swapped} OR is_more_than_spelling OR least(x_uses, y_uses) > 2)) AS clashes,
      ${gathered('l', sql`level::TINYINT`)}, ${gathered('uses', sql`greatest(x_uses, y_uses)`)}, ${gathered('bits', sql`bits::SMALLINT`)}
    FROM levelled GROUP BY a, b`;
}
