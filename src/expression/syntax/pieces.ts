import { isoDate, plainNumber } from '../literals';
import { refusal, type Expr, type IntervalUnit, type Span } from '../tree';
import { BARE_FUNCTIONS, CONSTANTS, JOINERS, TRIM_SIDES, WORDED_FUNCTIONS } from './keywords';
import { isName, spelling, type Token } from './tokens';

/**
 * What PostgreSQL's grammar is shown. Names and values reach it only as stand-ins, so that no name is cut short, folded
 * or taken for a keyword, and so that every offset is that of plain ASCII.
 */
export interface Fragment {
  sql: string;
  span: Span;
  /** What a stand-in stands for. */
  expr?: Expr;
  /** The function or type that it names, in capitals. */
  name?: string;
}

export const standIn = (expr: Expr & { span: Span }): Fragment => ({ sql: 'x', span: expr.span, expr });

const UNIT = /^(YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)S?$/;
const STARTS_VALUE = /^(NOT|CASE|[-+(])$/;
const over = (first: Token, last: Token | undefined): Span => ({
  start: first.span.start,
  end: (last ?? first).span.end,
});

/** Whether a value could begin here; where none can, the keyword before it must be a column. */
const beginsValue = (token: Token | undefined): boolean =>
  token !== undefined &&
  (token.type !== 'symbol' || STARTS_VALUE.test(token.value)) &&
  !/^(AND|OR|IS|IN|BETWEEN|LIKE|ILIKE|THEN|ELSE|AS)$/.test(spelling(token));

class Reader {
  readonly pieces: Fragment[] = [];
  #at = 0;

  constructor(private readonly tokens: readonly Token[]) {
    let wantsValue = true;
    for (let token = tokens[0]; token; token = tokens[this.#at])
      wantsValue = wantsValue ? this.#value(token) : this.#joiner(token);
  }

  #ahead(distance: number): Token | undefined {
    return this.tokens[this.#at + distance];
  }

  #keep(token: Token, sql = spelling(token), name?: string): void {
    this.pieces.push({ sql, span: token.span, name });
    this.#at++;
  }

  #stand(expr: Expr, length = 1): false {
    const first = this.#ahead(0);
    if (first) this.pieces.push(standIn({ ...expr, span: over(first, this.#ahead(length - 1)) }));
    this.#at += length;
    return false;
  }

  /** Reads from where a value should begin. Says whether one is still wanted. */
  #value(token: Token): boolean {
    const [word, next] = [spelling(token), this.#ahead(1)];
    const opened = spelling(this.#ahead(-1)) === '(' ? spelling(this.#ahead(-2)) : undefined;
    if (token.type === 'text') return this.#stand({ kind: 'text', value: token.value });
    if (token.type === 'number') return this.#stand({ kind: 'number', value: this.#number(token) });
    if (token.type === 'symbol') {
      this.#keep(token);
      return word !== ')' && word !== '*';
    }
    if (
      /^(SELECT|WITH|VALUES|TABLE)$/.test(word) &&
      (beginsValue(next)
        ? !/^([-+]|NOT|END|WHEN)$/.test(spelling(next))
        : spelling(next) === '*' && spelling(this.#ahead(2)) === 'FROM')
    ) {
      throw refusal(
        token,
        `A condition cannot hold a subquery (${word} at character ${token.span.start + 1}).`,
        'To look values up in another file, use a foreign key.',
      );
    }
    if (opened === 'EXTRACT' && token.type === 'word') {
      this.#keep(token, `'unit'`, word);
      return false;
    }
    const isKeyword =
      word === 'NOT' ||
      word === 'CASE' ||
      (word === 'WHEN' && spelling(this.#ahead(-1)) === 'CASE') ||
      (word === 'DISTINCT' && opened !== undefined) ||
      (TRIM_SIDES.has(word) && opened === 'TRIM') ||
      (word === 'FROM' && (opened === 'TRIM' || TRIM_SIDES.has(spelling(this.#ahead(-1)))));
    if (isKeyword && beginsValue(next)) {
      this.#keep(token);
      return true;
    }
    if (token.type === 'word' && spelling(next) === '(') {
      if (word === 'EXISTS' || word === 'ANY' || word === 'ALL')
        throw refusal(
          token,
          `A condition cannot hold a subquery or ${word} (character ${token.span.start + 1}).`,
          'Use IN with a list, or a foreign key.',
        );
      this.#keep(token, WORDED_FUNCTIONS.has(word) ? word : 'f', word);
      return true;
    }
    if (CONSTANTS.has(word))
      return this.#stand(word === 'NULL' ? { kind: 'null' } : { kind: 'boolean', value: word === 'TRUE' });
    if (BARE_FUNCTIONS.has(word)) return this.#stand({ kind: 'call', name: word, args: [] });
    if ((word === 'DATE' || word === 'TIMESTAMP') && next?.type === 'text') return this.#date(next);
    if (word === 'INTERVAL' && (next?.type === 'text' || next?.type === 'number')) return this.#interval(next);
    return this.#column(token);
  }

  #number(token: Token): string {
    const plain = plainNumber(token.value);
    if (plain === undefined) throw refusal(token, 'The number has over 1,000 digits.', 'Use a smaller one.');
    return plain;
  }

  #date(text: Token): false {
    const value = isoDate(text.value);
    if (value !== undefined) return this.#stand({ kind: 'date', value }, 2);
    throw refusal(text, `'${text.value}' is not an ISO date.`, "Write a day of the calendar as DATE '2024-12-31'.");
  }

  #interval(text: Token): false {
    const [typed = '', inner, ...more] = text.value.trim().toUpperCase().split(/\s+/);
    const [amount, unit] = [
      plainNumber(typed),
      UNIT.exec(inner ?? spelling(this.#ahead(2)))?.[1] as IntervalUnit | undefined,
    ];
    if (amount === undefined || !unit || more.length > 0 || (/YEAR|MONTH/.test(unit) && amount.includes('.'))) {
      throw refusal(
        text,
        'An interval is one number and one unit.',
        "Write it like INTERVAL '3' MONTH, with YEAR, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND.",
      );
    }
    return this.#stand({ kind: 'interval', amount, unit }, inner ? 2 : 3);
  }

  #column(first: Token): false {
    const names = [first.value];
    for (
      let part = this.#ahead(2);
      spelling(this.#ahead(names.length * 2 - 1)) === '.' && isName(part);
      part = this.#ahead(names.length * 2)
    ) {
      names.push(part.value);
    }
    const [name = '', table] = [names.at(-1), names.slice(0, -1).join('.')];
    return this.#stand({ kind: 'column', name, ...(names.length > 1 && { table }) }, names.length * 2 - 1);
  }

  /** Reads from after a value. Says whether another is wanted. */
  #joiner(token: Token): boolean {
    const word = spelling(token);
    const isKnown =
      token.type === 'symbol' ||
      JOINERS.has(word) ||
      /^(IS|NOT|END|AS|DISTINCT|UNKNOWN)$/.test(word) ||
      CONSTANTS.has(word);
    // Anything else is an error, which the grammar will place.
    this.#keep(token, isKnown ? word : 'x');
    if (word === 'AS' || word === '::') this.#type();
    return isKnown && word !== ')' && word !== '::' && (token.type === 'symbol' || JOINERS.has(word));
  }

  /** Passes a type on as a name of its own, with its size as typed. */
  #type(): void {
    const first = this.#ahead(0);
    if (first?.type !== 'word') return;
    this.#keep(first, 't', spelling(first));
    if (/^(PRECISION|VARYING)$/.test(spelling(this.#ahead(0)))) this.#at++;
    if (spelling(this.#ahead(0)) !== '(') return;
    for (let token = this.#ahead(0); token; token = this.#ahead(0)) {
      this.#keep(token, token.type === 'number' || token.type === 'symbol' ? token.value : 'x');
      if (spelling(token) === ')') return;
    }
  }
}

export const piecesOf = (tokens: readonly Token[]): Fragment[] => new Reader(tokens).pieces;
