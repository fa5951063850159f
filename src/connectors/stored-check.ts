import { quoteColumn } from '../expression/print';

export const QUOTED = /'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`/g;
const TO_TEXT = /::(?:text|character varying|bpchar)(?:\[])?(?![\w(])/g;
const OF_A_NUMBER = /(?<![\w\0])(\d[\d.]*)::(?:numeric|integer|bigint|smallint|real|double precision)\b(?!\()/g;
const OPERATORS = { '!~~*': 'NOT ILIKE', '!~~': 'NOT LIKE', '~~*': 'ILIKE', '~~': 'LIKE' };

/** Undoes what a database makes of a check when it stores it. What is in quotes stays as it is. */
export function asTyped(condition: string): string {
  const quoted: string[] = [];
  return condition
    .replaceAll(QUOTED, (text) => `\0${quoted.push(text) - 1}\0`)
    .replaceAll(TO_TEXT, '')
    .replaceAll(OF_A_NUMBER, '$1')
    .replaceAll(
      /(= ANY|<> ALL) \(ARRAY\[([^[\]]*)]\)/g,
      (_, how, list) => `${how === '= ANY' ? 'IN' : 'NOT IN'} (${list})`,
    )
    .replaceAll(/!?~~\*?/g, (sign) => OPERATORS[sign as keyof typeof OPERATORS])
    .replaceAll(/\0(\d+)\0/g, (_, place) => {
      const text = quoted[Number(place)] ?? '';
      return text.startsWith('`') ? quoteColumn(text.slice(1, -1).replaceAll('``', '`')) : text;
    });
}
