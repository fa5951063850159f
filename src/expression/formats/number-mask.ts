import { sql, type Sql } from '../../database/sql';
import { SPACE } from '../../patterns/pieces';
import type { DecimalMark } from '../column';
import { refusal, type Span } from '../tree';
import { otherMark } from './number-reader';

/** Oracle's number format, such as FM9G999D00. */
export interface NumberMask {
  trimmed: boolean;
  sign: 'floating' | 'leading' | 'trailing' | 'minus last';
  currency: string;
  /** 9, 0 and commas. */
  whole: string;
  /** 9 and 0; undefined where there is no point. */
  decimals?: string;
  /** G and D follow the decimal mark in use; a comma and a point stand for themselves. */
  followsMark: boolean;
}

const MASK = /^(FM)?(S)?(\$)?((?:[90][90,G]*)?)(?:[.D]([90]*))?(S|MI)?$/;

export const isNumberMask = (format: string): boolean => /^(FM)?S?\$?[.D]?[90]/i.test(format);

export function parseNumberMask(format: string, at?: { span?: Span }): NumberMask {
  const [found, trimmed, leading, currency = '', whole = '', decimals, last] = MASK.exec(format.toUpperCase()) ?? [];
  if (found === undefined || !/[90]/.test(format) || format.length > 64 || (leading && last)) {
    throw refusal(
      at,
      `"${format}" is no number format.`,
      'Use 9 and 0 for digits, with , . G D S MI $ and FM, as in FM9,999.00.',
    );
  }
  const trailing = last === 'S' ? 'trailing' : 'minus last';
  const sign = (last && trailing) || (leading ? 'leading' : 'floating');
  return {
    trimmed: !!trimmed,
    sign,
    currency,
    whole: whole.replaceAll('G', ','),
    decimals,
    followsMark: /[GD]/i.test(format),
  };
}

/** The part of a mask from its first 0, which a value must fill. */
const forced = (whole: string): string => whole.replace(/^[9,]*/, '');

/** A text that fits the mask, as a number with no groups and a point. Else NULL. */
export function unmasked(text: Sql, mask: NumberMask, mark: DecimalMark): Sql {
  const free = mask.whole.slice(0, mask.whole.length - forced(mask.whole).length);
  const place = (symbol: string): string => (symbol === ',' ? `[${otherMark(mark)}]` : String.raw`\d`);
  // Digits may be left out from the left only, and a value starts with a digit.
  const optional = Array.from(free).reduce(
    (left, symbol) => (symbol === ',' ? `${left}${place(symbol)}` : `(?:${left})?${place(symbol)}`),
    '',
  );
  const whole = `(?:${optional})?${Array.from(forced(mask.whole), place).join('')}`;
  const decimals = mask.decimals === undefined ? '' : String.raw`(?:[${mark}]\d{0,${mask.decimals.length}})?`;
  const [before, after] = {
    floating: ['[+-]?', ''],
    leading: ['[+-]', ''],
    trailing: ['', '[+-]'],
    'minus last': ['', '-?'],
  }[mask.sign];
  const pattern = `${SPACE}*${before}${mask.currency && '[$]'}${whole}${decimals}${after}${SPACE}*`;
  const digits = sql`replace(regexp_replace(${text}, ${`[^0-9${mark}]`}, '', 'g'), ',', '.')`;
  return sql`CASE WHEN regexp_full_match(${text}, ${pattern}) THEN CASE WHEN contains(${text}, '-') THEN '-' ELSE '' END || ${digits} END`;
}

/** A number as Oracle's TO_CHAR writes it. `plain` is its text, rounded to the mask's decimals. */
export function masked(plain: Sql, mask: NumberMask, mark: DecimalMark, share: (part: Sql) => Sql): Sql {
  const count = (part: string): number => part.replaceAll(',', '').length;
  const [places, decimals] = [count(mask.whole), mask.decimals ?? ''];
  const digits = share(sql`ltrim(split_part(${plain}, '.', 1), '-0')`);
  const fraction = sql`split_part(${plain}, '.', 2)`;
  const keptDecimals = mask.trimmed ? decimals.replace(/9*$/, '').length : decimals.length;
  // Oracle writes no zero before the point, unless the number would have no digit at all.
  const least = Math.max(count(forced(mask.whole)), decimals === '' ? 1 : 0);
  const needsZero = sql`${plain} = '0' AND ${keptDecimals === 0 && least === 0}`;
  const filled = sql`lpad(${digits}, CAST(greatest(length(${digits}), ${least}, CAST(${needsZero} AS INTEGER)) AS INTEGER), '0')`;
  const aligned = share(sql`lpad(${filled}, ${places}, ' ')`);
  let start = 1;
  const groups = mask.whole
    .split(',')
    .map(({ length }) => sql`substr(${aligned}, ${(start += length) - length}, ${length})`);
  const whole = sql`ltrim(concat_ws(${otherMark(mark)}, ${sql.join(groups)}), ' ,.')`;
  const tail =
    mask.decimals === undefined
      ? sql`''`
      : sql`${mark} || rpad(${fraction}, CAST(greatest(length(${fraction}), ${keptDecimals}) AS INTEGER), '0')`;

  const plus = { floating: '', leading: '+', trailing: '+', 'minus last': mask.trimmed ? '' : ' ' }[mask.sign];
  const sign = sql`CASE WHEN starts_with(${plain}, '-') THEN '-' ELSE ${plus} END`;
  const body = sql`${mask.currency} || ${whole} || ${tail}`;
  const signed =
    mask.sign === 'floating' || mask.sign === 'leading' ? sql`${sign} || ${body}` : sql`${body} || ${sign}`;
  const width = 1 + mask.currency.length + mask.whole.length + (mask.decimals === undefined ? 0 : decimals.length + 1);
  return sql`CASE WHEN length(${digits}) > ${places} THEN ${'#'.repeat(width)} WHEN ${plain} IS NOT NULL THEN ${mask.trimmed ? signed : sql`lpad(${signed}, ${width}, ' ')`} END`;
}
