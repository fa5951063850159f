import { type Sql, sql } from '../../database/sql';
import { isBlank, textOrNull } from '../../expression/cells';
import { castableNumber, quickNumber } from '../../expression/formats/number-reader';
import { shown } from '../../nodes/message';
import { escapedForPattern } from '../../patterns/pieces';

const CELL = sql`cell`;
const column = { cell: CELL, nullMarkers: [] };

/** What the rules say of a cell again and again. A longer one comes before those that it holds. */
const PHRASES: Record<string, Sql> = {
  as_shown: shown(column),
  text_or_null: textOrNull(column),
  is_blank: isBlank(CELL),
  plain_number: quickNumber(CELL, '.'),
  any_number: castableNumber(CELL, '.'),
  plain_comma_number: quickNumber(CELL, ','),
  any_comma_number: castableNumber(CELL, ','),
};

/** Finds the phrase, said of any one cell. A quoted value or name is matched too, so that nothing inside it is. */
function finder({ text }: Sql): RegExp {
  const [first, ...others] = text.split(/\bcell\b/).map(escapedForPattern);
  return new RegExp(`${first}(c\\d+)${others.join('(?:\\1)')}|'[^']*'|"[^"]*"`, 'g');
}

/** The same queries, shortened by DuckDB macros, and the statements that define those. */
export function withMacros(queries: readonly Sql[]): { queries: Sql[]; macros: string[] } {
  let texts = queries.map(({ text }) => text);
  const macros = new Set<string>();
  for (const [name, phrase] of Object.entries(PHRASES)) {
    const call = (found: string, cell?: string): string => {
      if (cell === undefined) return found;
      macros.add(`CREATE OR REPLACE TEMP MACRO ${name}(cell) AS ${phrase.text}`);
      return `${name}(${cell})`;
    };
    texts = texts.map((text) => text.replaceAll(finder(phrase), call));
  }
  return { queries: texts.map(sql.raw), macros: [...macros] };
}
