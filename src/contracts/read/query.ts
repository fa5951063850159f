import { unfit } from '../../errors/omission';
import { sameName } from '../../expression/column';
import { parseExpression } from '../../expression/parse';
import { printExpression, quoteColumn } from '../../expression/print';
import { isName, spelling, type Token, tokenize } from '../../expression/syntax/tokens';
import { childrenOf, type Expr } from '../../expression/tree';
import { agreementIn } from '../agreement';
import type { Table } from '../contract';
import { dialectFault, isAggregate, partsOf } from '../portable-sql';
import type { UnwiredRule } from './finding';
import type { Threshold } from './threshold';

const NOT_SIMPLE = 'Its query is more than one figure from this table, as in SELECT COUNT(*) FROM … WHERE ….';
const CLAUSES = /^(SELECT|JOIN|GROUP|HAVING|UNION|EXCEPT|INTERSECT|ORDER|LIMIT|OVER)$/;

function filledIn(query: string, table: Table, column?: string): string {
  return query.replaceAll(/(["']?)\$?\{(object|table|property|column)\}\1/g, (_, quote: string, key: string) => {
    const name = /object|table/.test(key) ? (table.physicalName ?? table.name) : column;
    if (name === undefined) return unfit(`Its query has {${key}}, but belongs to no column.`);
    return quote === "'" ? `'${name.replaceAll("'", "''")}'` : quoteColumn(name);
  });
}

/** Without `AS name` at its end. */
const unaliased = (tokens: Token[]): Token[] => (spelling(tokens.at(-2)) === 'AS' ? tokens.slice(0, -2) : tokens);

function checkTable(tokens: Token[], { name, physicalName = name }: Table): void {
  const path = isName(tokens.at(-2)) && spelling(tokens.at(-2)) !== 'AS' ? tokens.slice(0, -1) : unaliased(tokens);
  if (!path.every((token, i) => (i % 2 === 0 ? isName(token) : spelling(token) === '.'))) unfit(NOT_SIMPLE);
  const read = path.at(-1)?.value ?? unfit(NOT_SIMPLE);
  if (!sameName(read, name) && !sameName(read, physicalName)) unfit(`Its query reads another table, ${read}.`);
}

/** The two expressions of `SELECT figure FROM table WHERE filter`. */
async function clausesOf(query: string, table: Table): Promise<{ figure: Expr; filter?: Expr }> {
  const [first, ...tokens] = tokenize(query);
  while (spelling(tokens.at(-1)) === ';') tokens.pop();
  let depth = 0;
  const words = tokens.map((token) => {
    depth += { '(': 1, ')': -1 }[spelling(token)] ?? 0;
    return depth === 0 ? spelling(token) : '';
  });
  const [from, where] = [words.indexOf('FROM'), words.indexOf('WHERE')];
  if (spelling(first) !== 'SELECT' || from < 1 || tokens.some((token) => CLAUSES.test(spelling(token))))
    unfit(NOT_SIMPLE);
  checkTable(tokens.slice(from + 1, where < 0 ? undefined : where), table);
  const parse = (part: Token[]): Promise<Expr> =>
    parseExpression(query.slice(part[0]?.span.start ?? 0, part.at(-1)?.span.end ?? 0));
  const figure = await parse(unaliased(tokens.slice(0, from)));
  return { figure, filter: where < 0 ? undefined : await parse(tokens.slice(where + 1)) };
}

/** For a figure that counts rows: which ones. */
function counted(figure: Expr): Expr | 'all' | undefined {
  if (figure.kind !== 'call' || figure.name !== 'COUNT' || figure.distinct) return undefined;
  const [arg] = figure.args;
  if (!arg || arg.kind === 'number') return 'all';
  const [only, more] = arg.kind === 'case' && !arg.subject && !arg.otherwise ? arg.whens : [];
  return !more && only?.result.kind === 'number' ? only.when : undefined;
}

function rejecting(fails: Expr): UnwiredRule {
  if (fails.kind === 'not') return { kind: 'condition', where: printExpression(fails.arg) };
  return { kind: 'condition', rejectWhere: printExpression(fails) };
}

const hasLooseColumn = (expr: Expr): boolean =>
  expr.kind === 'column' || (!isAggregate(expr) && childrenOf(expr).some(hasLooseColumn));

/** A query that must count no row is a rule on rows. Any other is a table check. */
export async function queryRule(
  query: string,
  threshold: Threshold,
  table: Table,
  column?: string,
): Promise<UnwiredRule> {
  const agreement = threshold.isZero && agreementIn(query);
  if (agreement) return { kind: 'consistent', ...agreement };
  const { figure, filter } = await clausesOf(filledIn(query, table, column), table);
  const caveat = dialectFault(figure) ?? (filter && dialectFault(filter));
  const [rows, onlyWhen] = [counted(figure), filter && printExpression(filter)];
  if (threshold.isZero && rows === 'all' && filter) return { ...rejecting(filter), caveat };
  if (threshold.isZero && rows && rows !== 'all') return { ...rejecting(rows), onlyWhen, caveat };
  if (rows && threshold.isPercent && !threshold.isZero) unfit('Its query counts rows, but its unit is percent.');
  const isFigure = ['call', 'operation', 'case', 'cast', 'negate'].includes(figure.kind);
  if (!isFigure || hasLooseColumn(figure) || !partsOf(figure).some(isAggregate)) unfit(NOT_SIMPLE);
  return { kind: 'table-check', where: threshold.on(printExpression(figure)), onlyWhen, caveat };
}
