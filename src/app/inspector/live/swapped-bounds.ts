import { areBackwards } from '../../../expression/literals';
import { parseExpression } from '../../../expression/parse';
import { printExpression } from '../../../expression/print';
import { childrenOf, type Expr, type Span } from '../../../expression/tree';

export interface Swap {
  low: string;
  high: string;
  /** The condition with the two in each other's place. */
  text: string;
}

/** The lowest and the highest value of each range: a BETWEEN, or two comparisons of one thing that must both hold. */
function rangesIn(expr: Expr): [Expr, Expr][] {
  const inside = childrenOf(expr).flatMap(rangesIn);
  if (expr.kind === 'between') return [[expr.low, expr.high], ...inside];
  if (expr.kind !== 'logic' || expr.op !== 'AND') return inside;
  const tests = expr.args.filter((arg) => arg.kind === 'compare');
  const ranges = tests
    .filter(({ op }) => op === '>' || op === '>=')
    .flatMap((above) =>
      tests
        .filter(({ op, left }) => (op === '<' || op === '<=') && printExpression(left) === printExpression(above.left))
        .map((below): [Expr, Expr] => [above.right, below.right]),
    );
  return [...ranges, ...inside];
}

const valueOf = (bound: Expr): string =>
  bound.kind === 'number' || bound.kind === 'date' || bound.kind === 'text' ? bound.value : '';

function exchanged(text: string, spans: [Span, Span]): string {
  const [a, b] = spans.toSorted((one, other) => one.start - other.start) as [Span, Span];
  const [first, second] = [text.slice(a.start, a.end), text.slice(b.start, b.end)];
  return text.slice(0, a.start) + second + text.slice(a.end, b.start) + first + text.slice(b.end);
}

/** The first range of a condition that no value can lie in. */
export async function swappedBounds(text: string): Promise<Swap | undefined> {
  const ranges = rangesIn(await parseExpression(text));
  const [low, high] = ranges.find(([from, to]) => areBackwards(valueOf(from), valueOf(to))) ?? [];
  if (!low?.span || !high?.span) return undefined;
  return { low: valueOf(low), high: valueOf(high), text: exchanged(text, [low.span, high.span]) };
}
