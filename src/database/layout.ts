import { CLOSERS, type SqlDialect, is, onOneLine, type Piece, piecesOf } from './pieces';

const WIDTH = 100;
const INDENT = '  ';

type Break = (piece: Piece, before: Piece | undefined) => boolean;

const CLAUSES = [
  'SELECT',
  'FROM',
  'WHERE',
  'GROUP',
  'HAVING',
  'WINDOW',
  'QUALIFY',
  'ORDER',
  'UNION',
  'ANTI',
  'LEFT',
  'JOIN',
];

/** Where a line that is too long is cut: before the first of these that it has. */
const BREAKS: Break[] = [
  (piece, before) =>
    is(before, 'ALL') ? is(piece, '(') : is(piece, ...CLAUSES) && !is(before, 'DISTINCT', 'ANTI', 'LEFT'),
  (piece) => is(piece, 'WHEN', 'ELSE'),
  (_, before) => is(before, ','),
  (piece) => is(piece, 'THEN'),
  (piece, before) => is(piece, 'OR', 'AND') && !is(before, 'CREATE'),
  (piece) => is(piece, '||'),
];
const [CLAUSE, , ITEM] = BREAKS;

function cut(pieces: readonly Piece[], isBreak: Break): Piece[][] {
  const starts = pieces.flatMap((piece, i) => (i === 0 || isBreak(piece, pieces[i - 1]) ? i : []));
  return starts.map((start, i) => pieces.slice(start, starts[i + 1]));
}

const fits = (text: string, indent: string): boolean => !text.includes('\n') && indent.length + text.length <= WIDTH;

/** Opens up the groups that do not fit. */
function opened(pieces: readonly Piece[], indent: string): string {
  let text = '';
  for (const piece of pieces) {
    const flat = onOneLine([piece]);
    if (text && piece.isApart) text += ' ';
    const isShort = flat.length < 30 || fits(text.slice(text.lastIndexOf('\n') + 1).trimStart() + flat, indent);
    if (piece.kind !== 'group' || isShort) text += flat;
    else
      text += `${piece.source}\n${indent}${INDENT}${laid(piece.pieces, indent + INDENT)}\n${indent}${CLOSERS[piece.source]}`;
  }
  return text;
}

function laid(pieces: readonly Piece[], indent: string): string {
  const flat = onOneLine(pieces);
  if (fits(flat, indent)) return flat;
  const isBreak = BREAKS.find((each) => cut(pieces, each).length > 1);
  if (!isBreak) return opened(pieces, indent);
  const hangs = isBreak !== CLAUSE && is(pieces[0], ...CLAUSES, 'WHEN') && isBreak !== BREAKS[1];
  const inner = hangs ? indent + INDENT : indent;
  const lines: string[] = [];
  for (const part of cut(pieces, isBreak).map((run, i) => laid(run, i === 0 ? indent : inner))) {
    const joined = `${lines.at(-1)} ${part}`;
    if (isBreak === ITEM && lines.length > 0 && fits(joined, inner)) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines.join(`\n${inner}`);
}

/** Without the brackets, aliases and long forms that only building SQL from parts called for. */
function plain(pieces: readonly Piece[]): Piece[] {
  const isSameName = (at: number): boolean =>
    is(pieces[at - 2], ',', 'SELECT') && is(pieces[at], 'AS') && pieces[at - 1]?.source === pieces[at + 1]?.source;
  return pieces.flatMap((piece, i): Piece | Piece[] => {
    if (isSameName(i) || isSameName(i - 1) || is(pieces[i - 1], 'struct_extract')) return [];
    const next = pieces[i + 1];
    if (is(piece, 'struct_extract') && next?.kind === 'group')
      return { ...piece, source: onOneLine(next.pieces).replace(/, '(\w+)'$/, '.$1') };
    if (piece.kind !== 'group') return piece;
    const inner = plain(piece.pieces);
    const [first, , , table] = inner;
    if (piece.source !== '(') return { ...piece, pieces: inner };
    if (inner.length === 1 && first?.kind === 'group' && first.source === '(' && piece.isApart)
      return { ...first, isApart: true };
    const isWholeTable =
      inner.length === 4 && table?.kind === 'name' && onOneLine(inner.slice(0, 3)) === 'SELECT * FROM';
    return isWholeTable && is(pieces[i - 1], 'FROM', 'JOIN') ? table : { ...piece, pieces: inner };
  });
}

/** A statement in indented lines, for a person to read. */
export const laidOut = (statement: string, dialect: SqlDialect): string =>
  laid(plain(piecesOf(statement, dialect)), '');
