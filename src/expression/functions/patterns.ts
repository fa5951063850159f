import { sql, type Sql } from '../../database/sql';
import type { Value } from '../emit/value';
import { compilePattern, type Pattern } from '../formats/pattern';
import { refusal } from '../tree';
import { define, type Arguments, type Definition } from './define';
import { replaced, typedAt } from './text';

/** Noncharacters, which Unicode keeps for a program's own use. */
const CUT = '\uFDD0\uFDEF\uFDD1';

function patternOf(args: Arguments, flagsAt: number): Promise<Pattern> {
  const [pattern, flags] = [args.quoted(1, 'pattern'), args.quoted(flagsAt, 'flags')];
  if (pattern === '')
    throw refusal(args.call, 'The pattern is empty.', 'Give a pattern, or test for an empty value with IS NULL.');
  return compilePattern(args.context.scope.db, pattern, flags, args.call.args[1]);
}

async function atLeast(args: Arguments, index: number, least: number, what: string): Promise<Sql> {
  const value = await args.whole(index, least);
  if (args.has(index)) args.failWhere(sql`${value} < ${least}`, `the ${what} is below ${least}`);
  return value;
}

/** The text from the start that the argument at `index` gives. */
async function searched(args: Arguments, text: Sql, index: number): Promise<{ start: Sql; rest: Sql }> {
  const start = await atLeast(args, index, 1, 'start');
  return { start, rest: args.has(index) ? args.share(sql`substr(${text}, ${start})`) : text };
}

async function nthMatch(args: Arguments): Promise<Sql> {
  const pattern = await patternOf(args, 4);
  const { rest } = await searched(args, await args.text(0), 2);
  const nth = await atLeast(args, 3, 1, 'occurrence');
  const group = args.call.args[5] ?? { kind: 'number', value: '0' };
  if (group.kind !== 'number' || !/^\d$/.test(group.value)) {
    throw refusal(
      group,
      'The group of REGEXP_SUBSTR must be a digit.',
      'Write 0 for the whole match, or 1 to 9 for a bracket.',
    );
  }
  if (Number(group.value) > pattern.groups) return sql`CAST(NULL AS VARCHAR)`;
  return pattern.on(rest, (re) => sql`regexp_extract_all(${rest}, ${re}, ${Number(group.value)})[${nth}]`);
}

/** In Oracle, \1 to \9 insert a group, \\ is a backslash, and any other backslash is itself. RE2 is stricter. */
async function rewrite(args: Arguments, groups: number): Promise<Sql> {
  if (args.has(2) && args.term(2).expr.kind !== 'text')
    return sql`replace(COALESCE(${await args.text(2)}, ''), '\', '\\')`;
  const escape = (found: string, after: string): string => {
    if (/\d/.test(after)) return Number(after) <= groups ? found : '';
    return '\\\\';
  };
  return sql`${typedAt(args, 2).replaceAll(/\\([1-9\\]?)/g, escape)}`;
}

async function replaceMatches(args: Arguments): Promise<Value> {
  const [pattern, text] = [await patternOf(args, 5), await args.text(0)];
  const replacement = await rewrite(args, pattern.groups);
  const { start, rest } = await searched(args, text, 3);
  const replaceAll = (by: Sql): Sql => pattern.on(rest, (re) => sql`regexp_replace(${rest}, ${re}, ${by}, 'g')`);
  let changed = replaceAll(replacement);
  if (args.has(4)) {
    // Cut into threes: the text before a match, the match, and its replacement.
    const nth = await atLeast(args, 4, 0, 'occurrence');
    const pieces = sql`string_split(${replaceAll(sql`${`${CUT}\\0${CUT}`} || ${replacement} || ${CUT}`)}, ${CUT})`;
    const isKept = sql`_i % 3 = 1 OR (_i % 3 = 0) = (${nth} = 0 OR (_i + 1) // 3 = ${nth})`;
    changed = sql`CASE WHEN ${nth} >= 0 THEN list_aggregate(list_filter(${pieces}, lambda _t, _i: ${isKept}), 'string_agg', '') END`;
  }
  return replaced(args, args.has(3) ? sql`left(${text}, ${start} - 1) || ${changed}` : changed, '', typedAt(args, 2));
}

export const PATTERN_FUNCTIONS: Definition[] = [
  define(
    'REGEXP_LIKE(text, pattern [, flags])',
    'Whether the pattern is found anywhere in the text.',
    'boolean',
    async (args) => (await patternOf(args, 2)).test(await args.text(0), false),
  ),
  define('MATCHES(text, pattern [, flags])', 'Whether the whole text matches the pattern.', 'boolean', async (args) =>
    (await patternOf(args, 2)).test(await args.text(0), true),
  ),
  define(
    'REGEXP_SUBSTR(text, pattern [, start, nth, flags, group])',
    'The part that matches, or NULL.',
    'text',
    nthMatch,
  ),
  define(
    'REGEXP_REPLACE(text, pattern [, replacement, start, nth, flags])',
    String.raw`Replaces every match, or the nth. \1 inserts a group.`,
    'text',
    replaceMatches,
  ),
  define('REGEXP_COUNT(text, pattern [, start, flags])', 'The number of matches.', 'number', async (args) => {
    const pattern = await patternOf(args, 3);
    const { rest } = await searched(args, await args.text(0), 2);
    return pattern.on(rest, (re) => sql`len(regexp_extract_all(${rest}, ${re}))`);
  }),
];
