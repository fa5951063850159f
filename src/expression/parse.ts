import { formatCount } from '../errors/wording';
import { checkCalls } from './functions';
import { loadGrammar, parsePieces, tooDeep } from './syntax/grammar';
import { piecesOf, standIn, type Fragment } from './syntax/pieces';
import { spelling, tokenize, type Token } from './syntax/tokens';
import { childrenOf, refusal, type Expr } from './tree';

const LONGEST = 100_000;
const DEEPEST = 30;
/** Operators, functions and columns. A list's values are not counted. */
const MOST_PARTS = 1000;
/** The parser's stack holds about 70 levels, and each operator of a chain like a + b + c takes one. */
const LONGEST_CHAIN = 8;

/** Starts loading the parser, so that the first condition does not wait for it. */
export function warmParser(): void {
  loadGrammar().catch(() => undefined);
}

/** Without a leading WHERE and a closing semicolon. */
function expressionTokens(source: string): Token[] {
  const tokens = tokenize(source);
  while (spelling(tokens.at(-1)) === ';') tokens.pop();
  const isColumn = /^([=<>*/%.]|<>|[<>]=|\|\||IS|IN|LIKE|BETWEEN)$/.test(spelling(tokens[1]));
  if (spelling(tokens[0]) === 'WHERE' && !isColumn) tokens.shift();
  const semicolon = tokens.find((token) => spelling(token) === ';');
  if (semicolon) {
    const cause = `A condition is one expression, but a second statement starts at character ${semicolon.span.end}.`;
    throw refusal(semicolon, cause, 'Take the semicolon out, and join conditions with AND or OR.');
  }
  if (tokens.length === 0) throw refusal(undefined, 'The condition is empty.', 'Write one, such as height <= 200.');
  return tokens;
}

function checkBrackets(pieces: readonly Fragment[]): void {
  const open: Fragment[] = [];
  const unmatched = (piece: Fragment, problem: string): Error =>
    refusal(
      piece,
      `The bracket at character ${piece.span.start + 1} is never ${problem}.`,
      'Add its partner, or take it out.',
    );
  for (const piece of pieces) {
    if (piece.sql === '(' && open.push(piece) > DEEPEST) throw tooDeep(piece);
    if (piece.sql === ')' && !open.pop()) throw unmatched(piece, 'opened');
  }
  if (open[0]) throw unmatched(open[0], 'closed');
}

const STRENGTH: Record<string, number> = { '||': 1, '+': 2, '-': 2, '*': 3, '/': 3, '%': 3 };

/** Where the run of operands and operators of at least that strength, which ends `pieces`, begins. */
function chainStart(pieces: readonly Fragment[], strength: number): { start: number; operators: number } {
  let [depth, operators] = [0, 0];
  for (let at = pieces.length - 1; at >= 0; at--) {
    const { sql = '', name } = pieces[at] ?? {};
    if (sql === ')' || sql === 'END') depth++;
    else if (depth > 0) depth -= sql === '(' || sql === 'CASE' ? 1 : 0;
    else if ((STRENGTH[sql] ?? 0) >= strength) operators++;
    else if (sql !== 'x' && sql !== '::' && name === undefined) return { start: at + 1, operators };
  }
  return { start: 0, operators };
}

/** Parses the front of each long chain by itself, and leaves a stand-in for it. */
async function withShortChains(source: string, pieces: readonly Fragment[]): Promise<Fragment[]> {
  const done: Fragment[] = [];
  for (const piece of pieces) {
    const strength = /^(x|\)|END)$/.test(done.at(-1)?.sql ?? '') ? STRENGTH[piece.sql] : undefined;
    const chain = strength === undefined ? undefined : chainStart(done, strength);
    if (chain && chain.operators >= LONGEST_CHAIN) {
      const expr = await parsePieces(source, done.splice(chain.start));
      done.push(standIn({ ...expr, span: expr.span ?? piece.span }));
    }
    done.push(piece);
  }
  return done;
}

function checkDepth(expr: Expr, depth: number): void {
  if (depth > DEEPEST) throw tooDeep(expr);
  // A chain of sums or of joined texts is worked out in one step.
  const isStep = (child: Expr): boolean =>
    expr.kind === 'operation' &&
    child === expr.left &&
    child.kind === 'operation' &&
    STRENGTH[expr.op] === STRENGTH[child.op] &&
    STRENGTH[expr.op] !== 3;
  for (const child of childrenOf(expr)) checkDepth(child, isStep(child) ? depth : depth + 1);
}

function checkSize(pieces: readonly Fragment[]): void {
  const isListed = ({ sql, expr }: Fragment, index: number): boolean =>
    sql === ',' ||
    sql === '(' ||
    sql === ')' ||
    (sql === '-' && pieces[index - 1]?.sql === ',') ||
    expr?.kind === 'text' ||
    expr?.kind === 'number';
  const surplus = pieces.filter((piece, index) => !isListed(piece, index))[MOST_PARTS];
  if (!surplus) return;
  const cause = `The condition has more than ${formatCount(MOST_PARTS)} columns, operators and functions.`;
  throw refusal(surplus, cause, 'Use IN for a list of values, or split it into several rules.');
}

/** Reads one SQL expression. A refusal's `span` points into `text`. */
export async function parseExpression(text: string): Promise<Expr> {
  if (text.length > LONGEST) {
    throw refusal(
      undefined,
      `The condition is longer than ${formatCount(LONGEST)} characters.`,
      'Put a long list in a file, and use a foreign key.',
    );
  }
  const pieces = piecesOf(expressionTokens(text));
  checkBrackets(pieces);
  checkSize(pieces);
  const expr = await parsePieces(text, await withShortChains(text, pieces));
  checkDepth(expr, 0);
  checkCalls(expr);
  return expr;
}
