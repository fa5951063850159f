import {
  Composer,
  type CST,
  Document,
  isAlias,
  isCollection,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  visit,
} from 'yaml';
import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';

const LARGEST_CONTRACT = 2_000_000;
const DEEPEST = 64;
const MOST_ALIASES = 1000;

/** A number that JavaScript would spell otherwise, such as 007, 1.10 or one of twenty digits. */
export class Numeral {
  constructor(private readonly spelling: string) {}

  toString(): string {
    return this.spelling;
  }

  toJSON(): number {
    return Number(this.spelling);
  }
}

export function assertContractSize(size: number, fileName: string): void {
  if (size <= LARGEST_CONTRACT) return;
  const cause = `${fileName} is too large for a contract: the limit is ${LARGEST_CONTRACT / 1e6} MB.`;
  throw new SluiceError({ cause, remedy: 'Split it by table, and keep long lists of values in a table of their own.' });
}

type Refuse = (fault: string, offset?: number) => never;

const TOO_DEEP = `is nested more than ${DEEPEST} levels deep`;

interface Extent {
  size: number;
  depth: number;
}

/** Measures the document as it would be with its aliases written out, before any of them is. */
function checkExtent(root: unknown, refuse: Refuse): void {
  const anchors = new Map<string, Extent | undefined>();
  let aliases = 0;
  function measure(node: unknown): Extent {
    if (isAlias(node)) {
      if (++aliases > MOST_ALIASES) refuse(`has more than ${formatCount(MOST_ALIASES)} aliases`);
      return anchors.get(node.source) ?? refuse(`has an alias, *${node.source}, to nothing before it`, node.range?.[0]);
    }
    if (!isScalar(node) && !isCollection(node)) return { size: 0, depth: 0 };
    if (node.anchor) anchors.set(node.anchor, undefined);
    const extent = { size: isScalar(node) ? node.source?.length || 1 : 1, depth: 0 };
    const keys = new Set<unknown>();
    for (const item of isCollection(node) ? node.items : []) {
      // The library's own check for repeated keys takes quadratic time.
      if (isPair(item)) {
        if (!isScalar(item.key)) refuse('has a key that is not plain text', node.range?.[0]);
        if (keys.has(item.key.source)) refuse(`has the key "${item.key.source}" twice`, item.key.range?.[0]);
        keys.add(item.key.source);
      }
      const { size, depth } = measure(isPair(item) ? item.value : item);
      extent.size += size;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    if (extent.depth > DEEPEST) refuse(TOO_DEEP);
    if (extent.size > LARGEST_CONTRACT) refuse(`is past ${LARGEST_CONTRACT / 1e6} MB with its aliases written out`);
    if (node.anchor) anchors.set(node.anchor, extent);
    return extent;
  }
  measure(root);
}

/** Plain data, but for `Numeral`s. JSON is YAML too. */
export function parseYaml(text: string, fileName: string): unknown {
  assertContractSize(text.length, fileName);
  const lines = new LineCounter();
  const refuse: Refuse = (fault, offset) => {
    const place = offset === undefined ? '' : ` (line ${lines.linePos(offset).line})`;
    throw new SluiceError({ cause: `${fileName} ${fault}${place}.`, remedy: 'Mend it, or choose another contract.' });
  };
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  lines.addNewLine(0);
  // The library recurses, so it is stopped as soon as it goes too deep. A document and a scalar are on its stack too.
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > DEEPEST + 2) refuse(TOO_DEEP);
    if (tokens.at(-1)?.type === 'error') break;
  }
  tokens.push(...parser.end());
  const [document, second] = new Composer({ merge: true, uniqueKeys: false }).compose(tokens);
  if (!document) return undefined;
  const [error] = document.errors;
  if (error?.code === 'BAD_DQ_ESCAPE')
    refuse('has a backslash in double quotes, where YAML needs single ones', error.pos[0]);
  if (error) refuse(`is not valid YAML: ${error.message}`, error.pos[0]);
  if (second) refuse('holds more than one YAML document', second.range[0]);
  checkExtent(document.contents, refuse);
  visit(document, {
    Scalar(place, scalar) {
      const { value, source = '' } = scalar;
      if (place !== 'key' && typeof value === 'number' && String(value) !== source) scalar.value = new Numeral(source);
    },
  });
  try {
    return document.toJS({ maxAliasCount: -1 });
  } catch (fault) {
    return refuse(`is not valid YAML: ${(fault as Error).message}`);
  }
}

/** Text that a reader of YAML 1.1 would take for something else, such as NO or 2024-12-31, is quoted. */
export const printYaml = (value: object): string =>
  new Document(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false }).toString({ lineWidth: 0 });
