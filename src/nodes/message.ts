import { type Sql, sql } from '../database/sql';
import { isNull } from '../expression/cells';
import { type Column, findColumn } from '../expression/column';

const LONGEST_VALUE = 120;
const MOST_VALUES = 6;
const PLACEHOLDER = /\$\{([^}]*)\}/;

/** A cell for a message: in quotes, so that stray spaces show, or "empty". */
export function shown(column: Pick<Column, 'cell' | 'nullMarkers'>): Sql {
  const { cell } = column;
  const clipped = sql`CASE WHEN length(${cell}) > ${LONGEST_VALUE} THEN left(${cell}, ${LONGEST_VALUE}) || '…' ELSE ${cell} END`;
  return sql`CASE WHEN ${isNull(column)} THEN 'empty' ELSE '"' || ${clipped} || '"' END`;
}

/** `low is "70" and high is "8"`, or with another link between name and value. */
export function namedValues(columns: readonly Column[], link = ' is '): Sql {
  const parts = columns.slice(0, MOST_VALUES).map((column) => sql`${column.name + link} || ${shown(column)}`);
  return sql`concat_ws(' and ', ${sql.join(parts)})`;
}

/** A message's text in turns: plain text at the even places, column names at the odd ones. */
export const messageParts = (template: string): string[] => template.split(PLACEHOLDER);

/** A node's own message with the row's values in it, or else `fallback`. */
export function messageSql(template: string | undefined, columns: readonly Column[], fallback: Sql): Sql {
  if (!template?.trim()) return fallback;
  const parts = messageParts(template).map((part, i) => (i % 2 === 0 ? part : findColumn(columns, part).cell));
  const text = sql`concat(${sql.join(parts)})`;
  return sql`CASE WHEN trim(${text}) = '' THEN ${fallback} ELSE ${text} END`;
}
