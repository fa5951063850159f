import { is, onOneLine, type Piece, piecesOf, splitAt, unquoted } from '../pieces';
import { bigSum } from './big-numbers';
import { cast, FUNCTIONS, interval, KEEP_TYPE } from './functions';
import { likePattern } from './patterns';
import { quoted, quotedName, type SparkTerm, unsupported } from './terms';

/** What the translation relies on. They are set for Sluice's own session. */
export const SPARK_SETTINGS = {
  'spark.sql.variable.substitute': 'false',
  'spark.sql.parser.escapedStringLiterals': 'false',
  'spark.sql.ansi.enabled': 'false',
  'spark.sql.caseSensitive': 'false',
  'spark.sql.decimalOperations.allowPrecisionLoss': 'false',
  'spark.sql.session.timeZone': 'UTC',
  'spark.sql.timestampType': 'TIMESTAMP_LTZ',
  'spark.sql.legacy.timeParserPolicy': 'CORRECTED',
  'spark.sql.analyzer.maxIterations': '10000',
};

/** The lambdas' variables. */
type Scope = Readonly<Record<string, SparkTerm>>;

/** A bracket may follow these, without their being functions. */
const KEYWORDS = `SELECT DISTINCT FROM JOIN ON USING WHERE BY ALL AS OVER VALUES EXISTS EXCLUDE HAVING
  AND OR NOT IN BETWEEN LIKE WHEN THEN ELSE`.split(/\s+/);

// Spark's tables have no order, so `rowid` only tells rows apart.
const WORDS: Record<string, string> = { '//': 'div', EXCLUDE: 'EXCEPT', rowid: 'monotonically_increasing_id()' };

const inside = (piece: Piece | undefined): Piece[] => (piece?.kind === 'group' ? piece.pieces : []);
const listed = (pieces: Piece[], scope: Scope): SparkTerm[] =>
  splitAt(pieces, ',').map((run) => translated(run, scope));
const joined = (terms: SparkTerm[], gap: string): string => terms.map(({ sql }) => sql).join(gap);

/** `lambda a, b: body`. The second variable is a place in a list, which DuckDB counts from 1. */
function lambda(pieces: Piece[], scope: Scope, type?: SparkTerm['type']): SparkTerm {
  const colon = pieces.findIndex((piece) => is(piece, ':'));
  const [item = '', place] = splitAt(pieces.slice(1, colon), ',').map(onOneLine);
  const own = { [item]: { sql: item, type }, ...(place && { [place]: { sql: `(${place} + 1)` } }) };
  const body = translated(pieces.slice(colon + 1), { ...scope, ...own });
  return { sql: `${place ? `(${item}, ${place})` : item} -> ${body.sql}`, type: body.type };
}

function converted(name: string, pieces: Piece[], scope: Scope): SparkTerm {
  const at = pieces.findLastIndex((piece) => is(piece, 'AS'));
  const value = translated(pieces.slice(0, at), scope);
  if (!is(pieces[at + 1], 'ENUM')) return cast(value, onOneLine(pieces.slice(at + 1)), name === 'try_cast');
  return { sql: `nullif((${value.sql}) IN (${joined(listed(inside(pieces[at + 2]), scope), ', ')}), FALSE)` };
}

function call(name: string, pieces: Piece[], scope: Scope): SparkTerm {
  if (name === 'cast' || name === 'try_cast') return converted(name, pieces, scope);
  const runs = splitAt(pieces, ',');
  if (name === 'invoke') {
    const value = translated(runs[1] ?? [], scope);
    const body = lambda(runs[0] ?? [], scope, value.type);
    return { sql: `transform(array(${value.sql}), ${body.sql})[0]`, type: body.type };
  }
  if (name === 'struct_pack') {
    const fields = runs.map((run) => [run[0]?.source, translated(run.slice(2), scope)] as const);
    return {
      sql: `named_struct(${fields.map(([field, { sql }]) => `'${field}', ${sql}`).join(', ')})`,
      type: Object.fromEntries(fields.map(([field, { type }]) => [field, type])),
    };
  }
  const at = pieces.findIndex((piece) => is(piece, 'lambda'));
  const terms =
    at < 0 ? listed(pieces, scope) : [...listed(pieces.slice(0, at - 1), scope), lambda(pieces.slice(at), scope)];
  if (name === 'struct_extract') {
    const [{ sql, type }, { text = '' }] = terms as [SparkTerm, SparkTerm];
    return { sql: `${sql}.${text}`, type: typeof type === 'object' ? type[text] : undefined };
  }
  const spelling = Object.hasOwn(FUNCTIONS, name) && FUNCTIONS[name];
  if (!spelling) throw unsupported(`the function ${name}`);
  const sql = spelling(terms.map((term) => term.sql) as Parameters<typeof spelling>[0], terms);
  return { sql, type: KEEP_TYPE.has(name) ? terms.find(({ type }) => type)?.type : undefined };
}

function single(piece: Piece, scope: Scope): SparkTerm {
  const { kind, source } = piece;
  if (kind === 'text') return { sql: quoted(unquoted(piece)), text: unquoted(piece) };
  if (kind === 'name') return { sql: quotedName(unquoted(piece)) };
  if (kind !== 'group') return scope[source] ?? { sql: WORDS[source] ?? source };
  if (source === '[') {
    const items = listed(piece.pieces, scope);
    return { sql: `array(${joined(items, ', ')})`, items };
  }
  if (source === '(') {
    const term = translated(piece.pieces, scope);
    // After IN, Spark would take a query in double brackets for a list of one value.
    if (piece.pieces.length === 1 && term.sql.startsWith('(SELECT ')) return term;
    return { ...term, sql: /^\(\w+\)$/.test(term.sql) ? term.sql : `(${term.sql})` };
  }
  const terms = operands(piece.pieces, scope);
  const result = terms.find(({ type }, i) => type && ['THEN', 'ELSE'].includes(terms[i - 1]?.sql ?? ''));
  return { sql: `CASE ${spaced(terms)} END`, type: result?.type };
}

/** Calls, values, keywords and signs, each with what is attached to its end. */
function operands(pieces: Piece[], scope: Scope): SparkTerm[] {
  const terms: SparkTerm[] = [];
  const last = (): SparkTerm => terms.pop() ?? { sql: '' };
  for (let at = 0; at < pieces.length; at++) {
    const [before, piece, next] = [pieces[at - 1], pieces[at] as Piece, pieces[at + 1]];
    const taking = (count: number, term: SparkTerm): void => {
      at += count;
      terms.push(term);
    };
    if (is(piece, '::')) taking(1, cast(last(), next?.source ?? '', false));
    else if (is(piece, '.') && next) taking(1, { sql: `${last().sql}.${single(next, {}).sql}` });
    else if (is(piece, '[') && !piece.isApart && before && !is(before, ','))
      taking(0, {
        sql: `try_element_at(${last().sql}, CAST(nullif(${translated(inside(piece), scope).sql}, 0) AS INT))`,
      });
    else if (is(piece, 'FILTER'))
      taking(1, { sql: `${last().sql} FILTER (WHERE ${translated(inside(next), scope).sql})` });
    else if (is(piece, 'INTERVAL') && next) taking(1, { sql: interval(unquoted(next)) });
    else if (is(piece, 'TIMESTAMP', 'DATE') && next?.kind === 'text')
      taking(1, { sql: `${piece.source} ${next.source}` });
    else if (piece.kind === 'word' && is(next, '(') && !is(piece, ...KEYWORDS) && !is(before, 'AS'))
      taking(1, call(piece.source.toLowerCase(), inside(next), scope));
    else taking(0, single(piece, scope));
  }
  return terms;
}

function spaced(terms: SparkTerm[]): string {
  const spelled = terms.map((term, i) => {
    const [before, next] = [terms[i - 1]?.sql ?? '', terms[i + 1]?.sql];
    const sql = before === 'LIKE' ? likePattern(term, next === 'ESCAPE' ? terms[i + 2] : undefined) : term.sql;
    if (term.sql === 'ESCAPE' || before === 'ESCAPE') return '';
    // Spark would take WHERE (x) for an alias with a list of columns.
    if (before === 'WHERE' && /^\(\w+\)$/.test(sql)) return ` ${sql.slice(1, -1)}`;
    return i === 0 || sql === ',' ? sql : ` ${sql}`;
  });
  return spelled.join('');
}

/** The forms of a query that only DuckDB has. */
function reshaped(pieces: Piece[], scope: Scope): string | undefined {
  const part = (from: number, to?: number): string => translated(pieces.slice(from, to), scope).sql;
  if (is(pieces[0], 'FROM')) return `SELECT * FROM ${part(1)}`;
  if (!is(pieces[0], 'SELECT')) return undefined;
  const qualify = pieces.findIndex((piece) => is(piece, 'QUALIFY'));
  if (qualify > 0) return `SELECT * FROM (${part(0, qualify)}) WHERE ${part(qualify + 1)}`;
  if (onOneLine(pieces.slice(-3)) === 'GROUP BY ()') return part(0, -3);
  if (!is(pieces[1], 'unnest')) return undefined;
  // Lists that are unnested side by side.
  const from = pieces.findIndex((piece) => is(piece, 'FROM'));
  const columns = splitAt(pieces.slice(1, from), ',');
  const lists = columns.map(([, list]) => translated(inside(list), scope));
  return `SELECT inline(arrays_zip(${joined(lists, ', ')})) AS (${columns.map((run) => run[3]?.source).join(', ')}) FROM ${part(from + 1)}`;
}

function translated(pieces: Piece[], scope: Scope): SparkTerm {
  const query = reshaped(pieces, scope);
  if (query) return { sql: query };
  const terms = operands(pieces, scope);
  const [first, second] = terms;
  if (first && !second) return first;
  if (terms.length === 2 && first?.sql === '-' && second?.type)
    return { sql: `(0 - ${second.sql})`, type: second.type };
  const addends = terms.filter(({ sql }) => sql !== '+');
  if (addends.length > 1 && addends.every(({ type }) => type === 'BIGNUM'))
    return { sql: bigSum(`array(${joined(addends, ', ')})`), type: 'BIGNUM' };
  return { sql: spaced(terms) };
}

/** One of Sluice's own queries, which are written for DuckDB, as Spark's SQL. It refuses a function that it does not know. */
export const inSparkSql = (query: string): string => translated(piecesOf(query, 'duckdb'), {}).sql;
