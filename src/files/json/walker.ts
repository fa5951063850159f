import { type ParsedTokenInfo, Tokenizer, TokenizerError, TokenType } from '@streamparser/json';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A number stays as it was written: a double would lose digits, and the zero of 1.50. */
class ExactTokenizer extends Tokenizer {
  written = '';

  constructor() {
    super();
    // The library's own decoder would drop a U+FEFF from within a text.
    Object.assign(Reflect.get(this, 'bufferedString') as object, { decoder });
  }

  protected override parseNumber(text: string): number {
    this.written = text;
    return 0;
  }
}

export interface Visitor {
  /** An object or a list starts. `key` is its name in the object around it. */
  open(isList: boolean, key: string | undefined): void;
  close(isList: boolean): void;
  /** `text` is a string's content, or else the value as written. */
  value(text: string, isString: boolean, key: string | undefined): void;
}

function passes(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof TokenizerError) return false;
    throw error;
  }
}

/** Checks JSON's grammar as the text streams by, and tells a visitor what it meets. Allows a comma before a bracket. */
export class Walker {
  readonly #tokenizer = new ExactTokenizer();
  /** For each open bracket, whether it is a list's. */
  readonly #open: boolean[] = [];
  #expects: 'value' | 'key' | 'colon' | 'comma' = 'value';
  #key: string | undefined;
  /** Roughly how many characters have been written since a token last ended. */
  unfinished = 0;
  deepest = 0;

  constructor(private readonly visitor: Visitor) {
    this.#tokenizer.onToken = (token) => this.#take(token);
  }

  /** False where the text is not JSON. */
  write(text: string): boolean {
    this.unfinished += text.length;
    return passes(() => this.#tokenizer.write(text));
  }

  /** False if a value is not finished. */
  end(): boolean {
    return passes(() => this.#tokenizer.end()) && this.#open.length === 0;
  }

  #take({ token, value }: ParsedTokenInfo): void {
    this.unfinished = 0;
    const inList = this.#open.at(-1);
    const expects = this.#expects;
    if (token === TokenType.COMMA && expects === 'comma') {
      this.#expects = inList ? 'value' : 'key';
    } else if (token === TokenType.COLON && expects === 'colon') {
      this.#expects = 'value';
    } else if (token === TokenType.STRING && expects === 'key') {
      this.#key = value as string;
      this.#expects = 'colon';
    } else if (token === TokenType.RIGHT_BRACKET || token === TokenType.RIGHT_BRACE) {
      const isList = token === TokenType.RIGHT_BRACKET;
      if (isList !== inList || (expects !== 'comma' && expects !== (isList ? 'value' : 'key'))) throw new SyntaxError();
      this.#open.pop();
      this.visitor.close(isList);
      this.#endValue();
    } else if (expects !== 'value' || token === TokenType.COMMA || token === TokenType.COLON) {
      throw new SyntaxError();
    } else if (token === TokenType.LEFT_BRACKET || token === TokenType.LEFT_BRACE) {
      const isList = token === TokenType.LEFT_BRACKET;
      this.deepest = Math.max(this.deepest, this.#open.push(isList));
      this.visitor.open(isList, inList === false ? this.#key : undefined);
      this.#expects = isList ? 'value' : 'key';
    } else {
      const text = token === TokenType.NUMBER ? this.#tokenizer.written : String(value as string | boolean | null);
      this.visitor.value(text, token === TokenType.STRING, inList === false ? this.#key : undefined);
      this.#endValue();
    }
  }

  /** At the top, one value may follow another. */
  #endValue(): void {
    this.#expects = this.#open.length === 0 ? 'value' : 'comma';
  }
}
