import { bigAsText, bigFromText, bigSum } from './big-numbers';
import { allMatches, matches, namedGroups, replaced, splitBy } from './patterns';
import { constant, once, quoted, type SparkTerm, unsupported } from './terms';

/** Gets the arguments' SQL, and then the arguments themselves. */
type Spelling = (sql: [string, string, string], terms: SparkTerm[]) => string;

const ALIKE = `coalesce nullif least greatest length substr lpad rpad repeat replace contains split_part concat_ws
  round sqrt exp ln year quarter month day dayofyear hour minute second last_day make_date date_trunc
  count min max bool_or bool_and median stddev_samp row_number lead lag first_value uuid`;

const RENAMED = {
  strlen: 'octet_length',
  strpos: 'instr',
  starts_with: 'startswith',
  unicode: 'ascii',
  len: 'array_size',
  list_transform: 'transform',
  list_filter: 'filter',
  week: 'weekofyear',
  epoch_us: 'unix_micros',
  arg_min: 'min_by',
  error: 'raise_error',
};

const listOf = (terms: SparkTerm[]): string => terms.map(({ sql }) => sql).join(', ');

/** What DuckDB trims where no characters are given. */
const SPACES = String.raw`' \u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u202F\u205F\u3000'`;
const trim =
  (side: string): Spelling =>
  ([text], [, characters]) =>
    `trim(${side} ${characters?.sql ?? SPACES} FROM ${text})`;

/** A negative length says how many characters to leave out. */
const end =
  (name: string): Spelling =>
  ([text, length]) =>
    /^\d+$/.test(length)
      ? `${name}(${text}, ${length})`
      : once(text, (v) => `${name}(${v}, if(${length} < 0, length(${v}) + ${length}, ${length}))`);

/** Spark makes two or three capitals of some letters, as SS of ß. DuckDB gives these one, and leaves the rest. */
const ONE_CAPITAL = "'ßᾀᾁᾂᾃᾄᾅᾆᾇᾐᾑᾒᾓᾔᾕᾖᾗᾠᾡᾢᾣᾤᾥᾦᾧᾳῃῳ', 'ẞᾈᾉᾊᾋᾌᾍᾎᾏᾘᾙᾚᾛᾜᾝᾞᾟᾨᾩᾪᾫᾬᾭᾮᾯᾼῌῼ'";
const upper: Spelling = ([text]) =>
  once(text, (v) => {
    const letter = `if(length(upper(_l)) = 1, upper(_l), translate(_l, ${ONE_CAPITAL}))`;
    return `if(length(upper(${v})) = length(${v}), upper(${v}), array_join(transform(split(${v}, ''), _l -> ${letter}), ''))`;
  });

/** Spark makes two characters of İ, and has another Σ for a word's end. */
const lower: Spelling = ([text]) => `lower(translate(${text}, 'İΣ', 'iσ'))`;

/** Spark's own takes a NUL among the replacements for none. */
const translate: Spelling = ([text, from, to], [, , replacements]) =>
  replacements?.text === undefined
    ? `(array_join(transform(split(${text}, ''), _l -> if(instr(${from}, _l) > 0, substr(${to}, instr(${from}, _l), 1), _l)), '') || left(${from} || ${to}, 0))`
    : `translate(${text}, ${from}, ${to})`;

const DATE_CODES: Record<string, string> = Object.fromEntries(
  'Y=yyyy y=yy m=MM d=dd j=DDD b=MMM B=MMMM a=E A=EEEE H=HH I=hh M=mm S=ss f=SSSSSS p=a'
    .split(' ')
    .map((pair) => pair.split('=')),
);

function dateFormat(format: SparkTerm | undefined): string {
  const piece = (text: string, code?: string): string => {
    if (code === undefined)
      return /^[-/.: ]+$/.test(text) ? text : `'${text.replaceAll("'", "''").replaceAll('%%', '%')}'`;
    if (!DATE_CODES[code]) throw unsupported(`the date format ${text}`);
    return DATE_CODES[code];
  };
  return quoted(constant(format).replaceAll(/(?:[^%]|%%)+|%(.)/g, piece));
}

const strftime: Spelling = ([date], [, format]) => {
  if (format?.text === '%G') return `lpad(extract(YEAROFWEEK FROM ${date}), 4, '0')`;
  return format?.text === '%V' ? `lpad(weekofyear(${date}), 2, '0')` : `date_format(${date}, ${dateFormat(format)})`;
};

/** Spark's own printf rounds twice. */
const printf: Spelling = ([, value], [format]) => {
  const [, decimals] = /^%\.(\d+)e$/.exec(constant(format)) ?? [];
  if (!decimals) throw unsupported('printf');
  return `format_number(${value}, '0.${'0'.repeat(Number(decimals))}E0')`;
};

const truncated = (v: string): string => `if(${v} < 0, ceil(${v}), floor(${v}))`;

/** Each function that Sluice's SQL may call, as Spark spells its meaning. */
export const FUNCTIONS: Record<string, Spelling> = {
  ...Object.fromEntries(
    [...ALIKE.split(/\s+/).map((name) => [name, name]), ...Object.entries(RENAMED)].map(([name, spark]) => [
      name,
      ((_, terms) => `${spark}(${listOf(terms)})`) satisfies Spelling,
    ]),
  ),
  // With ANSI mode off, an overflow is NULL.
  try: ([value]) => `(${value})`,
  getvariable: (_, [name]) => constant(name),

  concat: (_, terms) => `concat_ws('', ${listOf(terms)})`,
  trim: trim('BOTH'),
  ltrim: trim('LEADING'),
  rtrim: trim('TRAILING'),
  left: end('left'),
  right: end('right'),
  upper,
  lower,
  translate,
  chr: ([code]) =>
    /^\d+$/.test(code)
      ? quoted(String.fromCodePoint(Number(code)))
      : `decode(unhex('0000FEFF' || lpad(hex(${code}), 8, '0')), 'UTF-32')`,

  regexp_matches: ([text], [, pattern]) => matches(text, pattern, false),
  regexp_full_match: ([text], [, pattern]) => matches(text, pattern, true),
  regexp_extract: ([text], [, pattern, names]) => namedGroups(text, pattern, names),
  regexp_extract_all: ([text, , group], [, pattern]) => allMatches(text, pattern, group),
  regexp_replace: ([text], [, pattern, by = { sql: "''" }, options]) =>
    replaced(text, pattern, by, options?.text === 'g'),
  string_split: ([text], [, separator]) => splitBy(text, separator),
  list_aggregate: ([list, , separator]) => `array_join(${list}, ${separator})`,
  range: ([from, to]) => `sequence(${from}, ${to} - 1)`,

  // Spark's own abs and minus sign round a DECIMAL to 34 digits.
  abs: ([value], [term]) => (term?.type ? once(value, (v) => `greatest(${v}, 0 - ${v})`) : `abs(${value})`),
  sign: ([value]) => `CAST(sign(${value}) AS TINYINT)`,
  trunc: ([value]) => once(value, truncated),
  isfinite: ([value]) => `(abs(${value}) < double('inf'))`,
  // To an infinite power, Java has no answer for 1 and -1.
  pow: ([base, power]) => `nanvl(pow(${base}, ${power}), if(abs(${base}) = 1 AND abs(${power}) > 1e308, 1, NULL))`,
  printf,

  strftime,
  date_diff: ([, from, to], [unit]) => `timestampdiff(${constant(unit)}, ${from}, ${to})`,
  try_strptime: ([text], [, format]) => `try_to_timestamp(${text}, ${dateFormat(format)})`,
  dayofweek: ([date]) => `(dayofweek(${date}) - 1)`,
  isodow: ([date]) => `(weekday(${date}) + 1)`,
  microsecond: ([date]) => `pmod(unix_micros(${date}), 60000000)`,
  epoch: ([date]) => `(unix_micros(${date}) / 1e6)`,
  to_months: ([months]) => `make_ym_interval(0, ${months})`,
  to_days: ([days]) => `make_dt_interval(${days})`,
  to_microseconds: ([count]) => `(INTERVAL '0.000001' SECOND * (${count}))`,

  sum: ([value], [term]) => (term?.type === 'BIGNUM' ? bigSum(`collect_list(${value})`) : `sum(${value})`),
  any_value: ([value]) => `max(${value})`,
  // Spark's own percentiles are DOUBLEs.
  quantile_disc: ([value, share]) =>
    once(`sort_array(collect_list(${value}))`, (v) => `get(${v}, CAST(ceil(size(${v}) * ${share}) AS INT) - 1)`),
};

/** The functions whose result has the type of their arguments. */
export const KEEP_TYPE = new Set('coalesce nullif least greatest min max sum abs try quantile_disc'.split(' '));

/** In DuckDB's steps, which decide the last digit of a quotient. */
const decimalAsDouble = (v: string): string =>
  `CAST(${truncated(v)} AS DOUBLE) + CAST(${v} % 1 * 1000000000000000000 AS DOUBLE) / 1e18`;

/** `type` is as DuckDB spells it. */
export function cast({ sql, type: from }: SparkTerm, type: string, mayFail: boolean): SparkTerm {
  if (type === 'BIGNUM') return { sql: bigFromText(sql), type };
  if (type === 'VARCHAR' && from === 'BIGNUM') return { sql: bigAsText(sql) };
  // A plain CAST would write a small DECIMAL with an exponent.
  if (type === 'VARCHAR') return { sql: `try_cast(${sql} AS STRING)` };
  if (type === 'DOUBLE' && from === 'DECIMAL') return { sql: once(sql, decimalAsDouble) };
  if (type === 'TIME') return { sql: once(sql, (v) => `${v} - date_trunc('day', ${v})`) };
  if (!/^(DECIMAL\(.*|HUGEINT|BIGINT|INTEGER|DOUBLE|BOOLEAN|DATE|TIMESTAMP)$/.test(type)) throw unsupported(type);
  return {
    sql: `${mayFail ? 'try_cast' : 'CAST'}(${sql} AS ${type === 'HUGEINT' ? 'DECIMAL(38,0)' : type})`,
    type: type.startsWith('DECIMAL') ? 'DECIMAL' : undefined,
  };
}

/** From the likes of "1 month 15 days". */
export function interval(text: string): string {
  const amount = (unit: string): number => Number(new RegExp(`(\\d+) ${unit}`).exec(text)?.[1] ?? 0);
  const rest = ['week', 'day', 'hour', 'minute', 'second'].map(amount);
  return `make_interval(${[amount('year'), amount('quarter') * 3 + amount('month'), ...rest].join(', ')})`;
}
