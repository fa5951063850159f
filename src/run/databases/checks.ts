// A table's checks, read as Sluice's own conditions.
import { columnNamed, type TableLayout, type TableRule } from '../../connectors/link';
import { asTyped, QUOTED } from '../../connectors/stored-check';
import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import { conditionAt } from '../../nodes/constraint';
import type { Rows } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import { columnsAsIn } from './table-rows';

type Check = Extract<TableRule, { type: 'CK' }>;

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
