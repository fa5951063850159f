/** A `text` is a quoted value and a `name` a quoted name; both keep their quotes. */
interface Token {
  kind: 'word' | 'name' | 'text' | 'number' | 'sign';
  source: string;
  /** Whether white space comes before it. */
  isApart: boolean;
}

interface Group {
  kind: 'group';
  /** `(`, `[` or `CASE`. */
  source: string;
  isApart: boolean;
  pieces: Piece[];
}

export type Piece = Token | Group;

export const CLOSERS: Record<string, string> = { '(': ')', '[': ']', CASE: 'END' };

const TEXTS = { duckdb: /'[^']*(?:''[^']*)*'/, spark: /r'[^']*'|'[^'\\]*(?:\\.[^'\\]*)*'/ };
export type SqlDialect = keyof typeof TEXTS;

const KINDS = ['text', 'name', 'number', 'word', 'sign'] as const;
const OTHERS = /("(?:[^"]|"")*"|`(?:[^`]|``)*`)|(\d+(?:\.\d+)?(?:e[-+]?\d+)?L?)|(\w+)|(::|:=|->|<>|<=|>=|\|\||\/\/|\S)/;

/** Sluice's own SQL as tokens, nested by its brackets. */
export function piecesOf(statement: string, dialect: SqlDialect): Piece[] {
  const open: Piece[][] = [[]];
  for (const match of statement.matchAll(new RegExp(`(${TEXTS[dialect].source})|${OTHERS.source}`, 'gs'))) {
    const [source] = match;
    const isApart = /\s/.test(statement.charAt(match.index - 1));
    const pieces = open.at(-1) ?? [];
    if (Object.values(CLOSERS).includes(source)) open.pop();
    else if (Object.hasOwn(CLOSERS, source)) {
      const group: Group = { kind: 'group', source, isApart, pieces: [] };
      pieces.push(group);
      open.push(group.pieces);
    } else pieces.push({ kind: KINDS.find((_, i) => match[i + 1]) ?? 'sign', source, isApart });
  }
  return open[0] ?? [];
}

/** Whether it is that keyword or sign, or a group that opens so. */
export const is = (piece: Piece | undefined, ...sources: string[]): boolean =>
  piece !== undefined && sources.includes(piece.source);

/** The runs between the separators. */
export function splitAt(pieces: readonly Piece[], separator: string): Piece[][] {
  const runs: Piece[][] = [[]];
  for (const piece of pieces) {
    if (is(piece, separator)) runs.push([]);
    else runs.at(-1)?.push(piece);
  }
  return pieces.length === 0 ? [] : runs;
}

/** What a DuckDB `text` or `name` stands for. */
export const unquoted = ({ source }: Piece): string =>
  source.slice(1, -1).replaceAll(source.charAt(0).repeat(2), source.charAt(0));

export const onOneLine = (pieces: readonly Piece[]): string =>
  pieces.map((piece, i) => (i > 0 && piece.isApart ? ' ' : '') + spelled(piece)).join('');

function spelled(piece: Piece): string {
  if (piece.kind !== 'group') return piece.source;
  const gap = piece.source === 'CASE' ? ' ' : '';
  return [piece.source, onOneLine(piece.pieces), CLOSERS[piece.source]].join(gap);
}
