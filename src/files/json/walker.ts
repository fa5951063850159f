export interface Visitor {
  /** An object or a list starts. `key` is its name in the object around it. */
  open(isList: boolean, key: string | undefined): void;
  close(isList: boolean): void;
  /** `text` is a string's content, or else the value as written. */
  value(text: string, isString: boolean, key: string | undefined): void;
}

const [SPACE, QUOTE, BACKSLASH] = [32, 34, 92];
const BARE_VALUE = /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)$/;
const IS_BARE = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.+-]/.test(String.fromCharCode(code))));

function passes(step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

/**
 * Checks JSON's grammar as the text streams by, and tells a visitor what it meets. Allows a comma before a bracket.
 * `JSON.parse` would lose a number's digits and the zero of 1.50, reorder keys, and hide a key that comes twice.
 */
export class Walker {
  /** For each open bracket, whether it is a list's. */
  readonly #open: boolean[] = [];
  #expects: 'value' | 'key' | 'colon' | 'comma' = 'value';
  #key: string | undefined;
  /** The string or bare value that the text so far ends in. */
  #begun = '';
  #inString = false;
  #hasEscape = false;
  /** 1 if the text so far ends in a backslash that escapes what follows. */
  #skip = 0;
  deepest = 0;

  constructor(private readonly visitor: Visitor) {}

  get unfinished(): number {
    return this.#begun.length;
  }

  /** False where the text is not JSON. */
  write(text: string): boolean {
    return passes(() => this.#read(text));
  }

  /** False if a value is not finished. */
  end(): boolean {
    return !this.#inString && this.write(' ') && this.#open.length === 0;
  }

  #read(text: string): void {
    let at = this.#inString ? this.#readString(text, 0) : this.#begun === '' ? 0 : this.#readBare(text, 0);
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) at = this.#readString(text, at + 1);
      else if (IS_BARE[code] === 1) at = this.#readBare(text, at);
      else this.#takeSign(text[at++]!);
    }
  }

  /** Gives the place after the closing quote. */
  #readString(text: string, start: number): number {
    let end = start + this.#skip;
    for (let code; end < text.length && (code = text.charCodeAt(end)) !== QUOTE; end++) {
      if (code < SPACE) throw new SyntaxError();
      if (code !== BACKSLASH) continue;
      this.#hasEscape = true;
      end++;
    }
    const written = this.#begun + text.slice(start, end);
    this.#inString = end >= text.length;
    this.#skip = this.#inString ? end - text.length : 0;
    this.#begun = this.#inString ? written : '';
    if (this.#inString) return end;
    const content = this.#hasEscape ? (JSON.parse(`"${written}"`) as string) : written;
    this.#hasEscape = false;
    if (this.#expects !== 'key') this.#takeValue(content, true);
    else {
      this.#key = content;
      this.#expects = 'colon';
    }
    return end + 1;
  }

  #readBare(text: string, start: number): number {
    let end = start;
    while (end < text.length && IS_BARE[text.charCodeAt(end)] === 1) end++;
    const written = this.#begun + text.slice(start, end);
    this.#begun = end === text.length ? written : '';
    if (end === text.length) return end;
    if (!BARE_VALUE.test(written)) throw new SyntaxError();
    this.#takeValue(written, false);
    return end;
  }

  #takeValue(text: string, isString: boolean): void {
    if (this.#expects !== 'value') throw new SyntaxError();
    this.visitor.value(text, isString, this.#inList() === false ? this.#key : undefined);
    this.#endValue();
  }

  #takeSign(sign: string): void {
    const expects = this.#expects;
    if (sign === ':' && expects === 'colon') {
      this.#expects = 'value';
    } else if (sign === ',' && expects === 'comma') {
      this.#expects = this.#inList() ? 'value' : 'key';
    } else if ((sign === '[' || sign === '{') && expects === 'value') {
      const key = this.#inList() === false ? this.#key : undefined;
      this.deepest = Math.max(this.deepest, this.#open.push(sign === '['));
      this.visitor.open(sign === '[', key);
      this.#expects = sign === '[' ? 'value' : 'key';
    } else if (sign === ']' || sign === '}') {
      const isList = sign === ']';
      if (isList !== this.#open.pop() || (expects !== 'comma' && expects !== (isList ? 'value' : 'key')))
        throw new SyntaxError();
      this.visitor.close(isList);
      this.#endValue();
      // Files that were joined keep their byte order marks.
    } else if (sign !== ' ' && !'\n\r\t\uFEFF'.includes(sign)) throw new SyntaxError();
  }

  #inList(): boolean | undefined {
    return this.#open[this.#open.length - 1];
  }

  /** At the top, one value may follow another. */
  #endValue(): void {
    this.#expects = this.#open.length === 0 ? 'value' : 'comma';
  }
}
