// A table's checks, read as Sluice's own conditions.
import { columnNamed, type TableLayout, type TableRule } from '../../connectors/link';
import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import { quoteColumn } from '../../expression/print';
import { conditionAt } from '../../nodes/constraint';
import type { Rows } from '../../nodes/rows';
import type { Job } from '../job';
import { columnsAsIn } from './table-rows';

type Check = Extract<TableRule, { type: 'CK' }>;

const QUOTED = /'(?:[^']|'')*'|"(?:[^"]|"")*"|`(?:[^`]|``)*`/g;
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

/** Why a check would read here and yet mean something else, if it would. */
export function flawIn(condition: string): string | undefined {
  const texts = condition.match(QUOTED)?.filter((text) => text.startsWith("'")) ?? [];
  if (texts.some((text) => text.slice(1, -1).trim() === ''))
    return 'It has an empty text, which Sluice takes for a missing value.';
  return condition.includes('`') && texts.some((text) => text.includes('\\'))
    ? 'It has a backslash, which MySQL reads in its own way.'
    : undefined;
}

/** Databases differ in how they divide, and a collation may order texts, or in MySQL equate them, in its own way. */
function meansTheSame({ condition, columns }: Check, layout: TableLayout): boolean {
  const signs = condition.replaceAll(QUOTED, '');
  const hasPlainTexts = !condition.includes('`') && !/[<>]/.test(signs.replaceAll(/<>|length\([^()]*\) [<>]/g, ''));
  const isPlain = (name: string): boolean => {
    const kind = columnNamed(layout, name)?.type.kind ?? 'other';
    return ['whole', 'decimal', 'date', 'moment'].includes(kind) || (kind === 'text' && hasPlainTexts);
  };
  return !flawIn(condition) && !signs.includes('/') && columns.every(isPlain);
}

/** A query for the `k` of the converted `rows` that break a check. Nothing where only the database can tell. */
export async function breakingCheck(check: Check, layout: TableLayout, rows: Rows, job: Job): Promise<Sql | undefined> {
  if (!meansTheSame(check, layout)) return undefined;
  const names = rows.columns.map(({ name }) => name);
  const typed = { ...rows, columns: await columnsAsIn(layout.columns, rows.query, names, job, 'text') };
  const condition = await conditionAt('table', asTyped(check.condition), typed, job).catch(unlessRefused);
  return condition && sql`SELECT k FROM (${rows.query}) WHERE NOT (${condition.best})`;
}
