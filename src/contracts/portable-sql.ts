import { percentage } from '../expression/literals';
import { parseExpression } from '../expression/parse';
import { printExpression } from '../expression/print';
import { childrenOf, type Expr } from '../expression/tree';

const AGGREGATES = ['COUNT', 'SUM', 'AVG', 'MIN', 'MAX', 'STDDEV_SAMP'];
const OF_ONE_VALUE = 'UPPER LOWER TRIM LENGTH CHAR_LENGTH CHARACTER_LENGTH ABS SIGN FLOOR CEIL CEILING'.split(' ');
const OTHERS = ['COALESCE', 'NULLIF', 'CURRENT_DATE', 'CURRENT_TIMESTAMP'];

export const partsOf = (expr: Expr): Expr[] => [expr, ...childrenOf(expr).flatMap(partsOf)];

export const isAggregate = (expr: Expr): boolean =>
  expr.kind === 'call' && [...AGGREGATES, 'MEDIAN', 'STDDEV'].includes(expr.name);

function oddity(expr: Expr): string | undefined {
  if (expr.kind === 'cast') return 'CAST';
  if (expr.kind === 'interval') return /YEAR|MONTH|WEEK/.test(expr.unit) ? `INTERVAL with ${expr.unit}` : undefined;
  if (expr.kind === 'text') return expr.value.includes('\\') ? 'a backslash in a text' : undefined;
  if (expr.kind === 'operation') return ['+', '-', '*'].includes(expr.op) ? undefined : expr.op;
  if (expr.kind !== 'call') return undefined;
  const [, second] = expr.args;
  const isShared = OF_ONE_VALUE.includes(expr.name)
    ? second === undefined
    : [...AGGREGATES, ...OTHERS].includes(expr.name) ||
      (expr.name === 'MOD' && second?.kind === 'number' && second.value !== '0');
  return isShared ? undefined : expr.name;
}

/** A contract's SQL is in the dialect of its server. Says what in `expr` would not mean the same on every one. */
export function dialectFault(expr: Expr): string | undefined {
  const found = partsOf(expr).map(oddity).find(Boolean);
  return found && `It uses ${found}, which databases do not agree on.`;
}

const isFigure = (expr: Expr): boolean => ['number', 'date', 'operation', 'negate'].includes(expr.kind);

/** Says what in `expr` rests on Sluice's own reading of cells, which a database does not share. */
export function readingFault(expr: Expr): string | undefined {
  const [asText, asFigure] = [new Set<string>(), new Set<string>()];
  for (const part of partsOf(expr)) {
    if (part.kind === 'text' && part.value.trim() === '')
      return 'It has an empty text, which only Sluice takes for NULL.';
    if (part.kind === 'text' && /\{\w+\}/.test(part.value))
      return 'It has a text that would be taken for a placeholder.';
    const sides = childrenOf(part);
    const isEquality =
      part.kind === 'in' || part.kind === 'like' || (part.kind === 'compare' && /^(=|<>)$/.test(part.op));
    if (!isEquality && sides.some((side) => side.kind === 'text' && percentage(side.value)))
      return 'It has a percentage, which only Sluice takes for a number.';
    for (const side of sides) {
      if (side.kind !== 'column') continue;
      if (isEquality && sides.some(({ kind }) => kind === 'text')) asText.add(side.name.toLowerCase());
      if (isFigure(part) || (part.kind !== 'case' && sides.some(isFigure))) asFigure.add(side.name.toLowerCase());
    }
  }
  const mixed = [...asText].find((name) => asFigure.has(name));
  return mixed && `It reads ${mixed} as text in one place and as a number or a date in another.`;
}

/** Every name is in quotes, since a database reserves more words than Sluice does. */
export async function quotedSql(expr: Expr, spell: (column: string) => string): Promise<string> {
  let text = printExpression(expr);
  const columns = partsOf(await parseExpression(text)).flatMap((part) =>
    part.kind === 'column' && part.span ? { name: part.name, ...part.span } : [],
  );
  for (const { name, start, end } of columns.toSorted((a, b) => b.start - a.start))
    text = `${text.slice(0, start)}"${spell(name).replaceAll('"', '""')}"${text.slice(end)}`;
  return text;
}
