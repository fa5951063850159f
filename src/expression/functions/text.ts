import { sql, type Sql } from '../../database/sql';
import { joined } from '../emit/arithmetic';
import type { Value } from '../emit/value';
import { alias, define, type Arguments, type Definition } from './define';

const LONGEST_PADDING = 32_767;

/** Text in which a decimal comma was replaced, or a point put in, no longer follows its column's decimal mark. */
export function replaced(args: Arguments, text: Sql, search: string, replacement: string): Value {
  const value = args.result('text', text);
  return search.includes(',') || replacement.includes('.') ? { ...value, origin: undefined } : value;
}

export function typedAt(args: Arguments, index: number): string {
  const { expr } = args.term(index);
  return expr.kind === 'text' ? expr.value : '';
}

const simple = (name: string, help: string, kind: 'text' | 'number'): Definition =>
  define(`${name}(text)`, help, kind, async (args) => sql`${sql.raw(name)}(${await args.text(0)})`);

const trim = (name: string, where: string): Definition =>
  define(
    `${name}(text [, characters])`,
    `Takes spaces, or any of the characters, off ${where}.`,
    'text',
    async (args) => {
      const text = await args.text(0);
      return sql`${sql.raw(name)}(${args.has(1) ? sql`${text}, ${await args.text(1)}` : text})`;
    },
  );

const pad = (name: string, where: string): Definition =>
  define(
    `${name}(text, length [, filler])`,
    `Fills text up to a length on the ${where}, or cuts it to that length.`,
    'text',
    async (args) => {
      const [text, length, filler] = [await args.text(0), await args.whole(1), await args.text(2, ' ')];
      args.failWhere(sql`${length} > ${LONGEST_PADDING}`, 'the length is over 32,767');
      return sql`CASE WHEN ${length} BETWEEN 1 AND ${LONGEST_PADDING} THEN ${sql.raw(name)}(${text}, ${length}, ${filler}) END`;
    },
  );

const end = (name: string, help: string): Definition =>
  define(
    `${name}(text, length)`,
    help,
    'text',
    async (args) => sql`${sql.raw(name)}(${await args.text(0)}, ${await args.whole(1)})`,
  );

async function oracleSubstring(args: Arguments): Promise<Sql> {
  const [text, start, length] = [await args.text(0), await args.whole(1), await args.whole(2, 1e9)];
  const from = args.share(
    sql`CASE WHEN ${start} = 0 THEN 1 WHEN ${start} < 0 THEN length(${text}) + ${start} + 1 ELSE ${start} END`,
  );
  return sql`CASE WHEN ${from} >= 1 AND ${length} >= 1 THEN substr(${text}, ${from}, ${length}) END`;
}

async function standardSubstring(args: Arguments): Promise<Sql> {
  const [text, start, length] = [await args.text(0), await args.whole(1), await args.whole(2, 1e9)];
  args.failWhere(sql`${length} < 0`, 'the length is negative');
  const from = sql`CASE WHEN ${start} < 1 THEN 1 ELSE ${start} END`;
  return sql`CASE WHEN ${start} + ${length} > ${from} THEN substr(${text}, ${from}, ${start} + ${length} - ${from}) END`;
}

async function position(args: Arguments): Promise<Sql> {
  const [text, part] = [await args.text(0), await args.text(1)];
  if (!args.has(2)) return sql`strpos(${text}, ${part})`;
  const [start, nth] = [await args.whole(2), await args.whole(3, 1)];
  args.failWhere(sql`${nth} < 1`, 'the occurrence is below 1');
  // Occurrences may overlap.
  const places = args.share(
    sql`list_filter(range(1, length(${text}) + 1), lambda _i: substr(${text}, _i, length(${part})) = ${part})`,
  );
  const forwards = sql`list_filter(${places}, lambda _i: _i >= ${start})[${nth}]`;
  const backwards = sql`list_filter(${places}, lambda _i: _i <= length(${text}) + ${start} + 1)[-${nth}]`;
  return sql`CASE WHEN ${text} IS NOT NULL AND ${part} IS NOT NULL AND ${start} + ${nth} IS NOT NULL
    THEN COALESCE(CASE WHEN ${start} > 0 THEN ${forwards} WHEN ${start} < 0 THEN ${backwards} END, 0) END`;
}

const LENGTH = simple('LENGTH', 'The number of characters.', 'number');

export const TEXT_FUNCTIONS: Definition[] = [
  simple('UPPER', 'The text in capitals.', 'text'),
  simple('LOWER', 'The text in small letters.', 'text'),
  define('INITCAP(text)', 'Each word with a capital first, then small letters.', 'text', async (args) => {
    const words = sql`regexp_extract_all(${await args.text(0)}, '[\pL\pM\pN]+|[^\pL\pM\pN]+')`;
    return sql`list_aggregate(list_transform(${words}, lambda _w: upper(left(_w, 1)) || lower(substr(_w, 2))), 'string_agg', '')`;
  }),
  LENGTH,
  alias('CHAR_LENGTH', LENGTH),
  alias('CHARACTER_LENGTH', LENGTH),
  define(
    'OCTET_LENGTH(text)',
    'The number of bytes in UTF-8.',
    'number',
    async (args) => sql`strlen(${await args.text(0)})`,
  ),
  trim('TRIM', 'both ends'),
  trim('LTRIM', 'the start'),
  trim('RTRIM', 'the end'),
  pad('LPAD', 'left'),
  pad('RPAD', 'right'),
  end('LEFT', 'The first characters.'),
  end('RIGHT', 'The last characters.'),
  define(
    'SUBSTR(text, start [, length])',
    'A part of the text. A start of 0 is 1, and a negative one counts from the end.',
    'text',
    oracleSubstring,
  ),
  define('SUBSTRING(text, start [, length])', 'A part of the text, counted from 1.', 'text', standardSubstring),
  define(
    'INSTR(text, part [, start, nth])',
    'Where the part begins, or 0. A negative start searches backwards.',
    'number',
    position,
  ),
  define('POSITION(part IN text)', 'Where the part first begins, or 0.', 'number', async (args) => {
    const [part, text] = [await args.text(0), await args.text(1)];
    return sql`strpos(${text}, ${part})`;
  }),
  define(
    'REPLACE(text, part [, replacement])',
    'Replaces or removes every occurrence of the part.',
    'text',
    async (args) => {
      const [text, part, replacement] = [await args.text(0), await args.text(1), await args.text(2)];
      const result = sql`replace(${text}, COALESCE(${part}, ''), COALESCE(${replacement}, ''))`;
      return replaced(args, result, typedAt(args, 1), typedAt(args, 2));
    },
  ),
  define(
    'TRANSLATE(text, characters, replacements)',
    'Replaces each character by the one in its place, or removes it.',
    'text',
    async (args) => {
      const [text, characters, replacements] = [await args.text(0), await args.text(1), await args.text(2)];
      return replaced(
        args,
        sql`translate(${text}, ${characters}, ${replacements})`,
        typedAt(args, 1),
        typedAt(args, 2),
      );
    },
  ),
  define('CONCAT(text, ...)', 'Joins texts, as || does. NULL counts as empty.', 'text', (args) =>
    joined(args.context, args.terms),
  ),
  define(
    'ASCII(text)',
    'The Unicode number of the first character.',
    'number',
    async (args) => sql`unicode(${await args.text(0)})`,
  ),
  define('CHR(number)', 'The character with that Unicode number.', 'text', async (args) => {
    const code = await args.whole(0);
    const isCharacter = sql`(${code} BETWEEN 0 AND 1114111 AND ${code} NOT BETWEEN 55296 AND 57343)`;
    args.failWhere(sql`NOT ${isCharacter}`, 'no character has that number');
    return sql`chr(CASE WHEN ${isCharacter} THEN ${code} END)`;
  }),
];
