// The rows as they are compared. Rows that are alike in every column make one record.
import { type Sql, sql } from '../../database/sql';
import type { Scratch } from './scratch';

/** Comparing two texts takes the product of their lengths. A digest stands for the rest of a longer one. */
const LONGEST = 200;

export const at = (prefix: string, place: number): Sql => sql.raw(`${prefix}${place}`);

export const placesTo = (width: number): number[] => Array.from({ length: width }, (_, place) => place);

/** One piece of SQL for each compared column. */
export const eachPlace = (width: number, piece: (place: number) => Sql, separator = ', '): Sql =>
  sql.join(placesTo(width).map(piece), separator);

/** Words in small letters, with one space between them, or NULL. Marks are letters in scripts beyond Latin, Greek and Cyrillic. */
export function normalised(cell: Sql): Sql {
  const unaccented = sql`CASE WHEN regexp_matches(${cell}, '[^\x00-\x{52F}\x{1E00}-\x{214F}]') THEN nfc_normalize(${cell}) ELSE strip_accents(${cell}) END`;
  const small = sql`CASE WHEN strlen(${cell}) = length(${cell}) THEN lower(${cell}) ELSE replace(replace(lower(upper(${unaccented})), 'ß', 'ss'), '’', '') END`;
  // A dot is dropped from "S.A.", but parts "1.50", and a minus stays before a number.
  const undotted = sql`CASE WHEN contains(${cell}, '.') THEN replace(regexp_replace(${small}, '(\d)\.', '\1 ', 'g'), '.', '') ELSE ${small} END`;
  const sign = sql`CASE WHEN ${cell} >= '-0' AND ${cell} < '-:' THEN '-' ELSE '' END`;
  // These signs are part of a word that they end, as in C++, C# and Gold+.
  const signed = sql`CASE WHEN contains(${cell}, '+') OR contains(${cell}, '#')
    THEN regexp_replace(regexp_replace(${undotted}, '(^|[^\pL+#])[+#]+', '\1 ', 'g'), '[+#]+([\pL\pN])', ' \1', 'g') ELSE ${undotted} END`;
  const words = sql`${sign} || trim(regexp_replace(replace(${signed}, '''', ''), '[^\pL\pN\pM+#]+', ' ', 'g'))`;
  return sql`nullif(CASE WHEN strlen(${cell}) > ${LONGEST} THEN left(${words}, ${LONGEST}) || ' ' || left(md5(${words}), 12) ELSE ${words} END, '')`;
}

export interface MatchRecords {
  width: number;
  count: number;
  /** The rows in which any of the columns is filled. */
  rowCount: number;
  /** `rec, copies, v0, v1, ...`. They are numbered from 0 in sorted order, so the order of the rows has no say. */
  table: Sql;
  /** `k, rec`. */
  ofRows: Sql;
  /** `place, value, uses` for each value of several records, by its hash. */
  values: Sql;
  /** `place, word, uses` for each word that is used thrice or more. */
  words: Sql;
  /** How much a value of each column tells on average, in bits. */
  entropy: number[];
  /** The places of the columns that are taken to name the thing. */
  names: number[];
}

/** The first column of varied words, and the next one too where each holds one word, as a first name and a surname do. */
async function namingColumns(table: Sql, entropy: number[], scratch: Scratch): Promise<number[]> {
  const width = entropy.length;
  const mostly = (pattern: string): Sql =>
    sql`unnest([${eachPlace(width, (i) => sql`2 * count(*) FILTER (regexp_full_match(${at('v', i)}, ${pattern})) > count(${at('v', i)})`)}])`;
  const columns = await scratch.rows<{ isWords: boolean; isOneWord: boolean }>(sql`
    SELECT ${mostly('[^ 0-9]+( [^ 0-9].*)?')} AS "isWords", ${mostly('[^ 0-9]+')} AS "isOneWord"
    FROM (FROM ${table} ORDER BY hash(rec) LIMIT 2000)`);
  const first = columns.findIndex(
    ({ isWords }, place) => isWords && entropy[place]! >= Math.min(6, 0.7 * Math.max(...entropy)),
  );
  if (first < 0) return [];
  return columns[first]?.isOneWord && columns[first + 1]?.isOneWord ? [first, first + 1] : [first];
}

/** `rows` is `SELECT k, v0, v1, ...`, normalised. */
export async function recordsOf(rows: Sql, width: number, scratch: Scratch): Promise<MatchRecords> {
  const cells = eachPlace(width, (i) => at('v', i));
  const numbered = await scratch.table(sql`
    SELECT k, (dense_rank() OVER (ORDER BY ${cells}) - 1)::INTEGER AS rec, ${cells} FROM (${rows}) WHERE coalesce(${cells}) IS NOT NULL`);
  const ofRows = await scratch.table(sql`SELECT k, rec FROM ${numbered}`);
  const table = await scratch.table(sql`
    SELECT rec, copies, ${cells} FROM ${numbered}
    JOIN (SELECT min(k) AS k, count(*)::INTEGER AS copies FROM ${ofRows} GROUP BY rec) USING (k)`);
  await scratch.drop(numbered);
  const filled = (i: number): Sql => sql`FROM ${table} WHERE ${at('v', i)} IS NOT NULL`;
  const values = await scratch.table(
    ...placesTo(width).map(
      (i) =>
        sql`SELECT ${i} AS place, hash(${at('v', i)}) AS value, count(*)::INTEGER AS uses ${filled(i)} GROUP BY ALL HAVING uses > 1`,
    ),
  );
  const words = await scratch.table(
    ...placesTo(width).map(
      (i) => sql`
        SELECT ${i} AS place, word, count(*)::INTEGER AS uses FROM (SELECT hash(unnest(string_split(${at('v', i)}, ' '))) AS word ${filled(i)})
        GROUP BY ALL HAVING uses > 2`,
    ),
  );
  const [counts] = await scratch.rows<Pick<MatchRecords, 'count' | 'rowCount'>>(
    sql`SELECT count(*)::DOUBLE AS count, coalesce(sum(copies), 0)::DOUBLE AS "rowCount" FROM ${table}`,
  );
  const told = await scratch.rows<{ bits: number }>(sql`
    SELECT round(log2(greatest(filled, 1)) - coalesce(repeated, 0) / greatest(filled, 1), 1)::DOUBLE AS bits
    FROM (SELECT unnest(range(${width})) AS place, unnest([${eachPlace(width, (i) => sql`count(${at('v', i)})`)}]) AS filled FROM ${table})
    LEFT JOIN (SELECT place, sum(round(uses * log2(uses))::BIGINT) AS repeated FROM ${values} GROUP BY place) USING (place) ORDER BY place`);
  const entropy = told.map(({ bits }) => bits);
  const names = await namingColumns(table, entropy, scratch);
  return { width, ...counts!, table, ofRows, values, words, names, entropy };
}

/** Joins each pair `a, b` to its records, as `x` and `y`. */
export const withRecords = (pairs: Sql, { table }: MatchRecords): Sql =>
  sql`(${pairs}) JOIN ${table} AS x ON x.rec = a JOIN ${table} AS y ON y.rec = b`;
