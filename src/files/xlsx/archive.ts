import { type FileEntry, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Parser } from 'saxen';
import type { Bytes } from '../byte-buffer';
import { joined, pause, type Reading } from '../chunks';
import type { StoredFile } from '../disk';
import { checkUnpackedSize, MAX_RECORD_BYTES, MB, recordTooLong } from '../limits';
import { unpacked } from './unpacking';

export interface XmlVisitor {
  /** Names come without their prefix. */
  open(name: string, attributes: () => Record<string, string | undefined>): void;
  close?(name: string): void;
  text?(text: string): void;
  /**
   * Reads the likes of the element that has just ended with `endTag`, where they are spelled as nearly all programs do.
   * That is several times as fast as the parser. `read` gives the end of the one at `at`, or leaves it to the parser.
   */
  shortcut?: { endTag: string; read(xml: string, at: number): number | undefined };
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The parser's own decoder breaks characters above U+FFFF. */
export const unescaped = (text = ''): string =>
  text.replaceAll(/&(#?)(\w+);/g, (whole, isCode: string, name: string) =>
    isCode ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
  );

/** What the text between two tags stands for. */
export const contentOf = (text: string): string =>
  /[&\r]/.test(text) ? unescaped(text.replaceAll(/\r\n?/g, '\n')) : text;

/** A pattern for a `t` element, which captures its text. */
export const PLAIN_TEXT = '<t(?: xml:space="preserve")?>([^<]*)</t>';

/** Hands a part's pieces to the parser, but for what the visitor's shortcut takes. */
function feederOf(parser: Parser, { shortcut }: XmlVisitor): (xml: string) => void {
  return (xml) => {
    // In a comment, CDATA or an instruction, what looks like a tag is none.
    if ((xml.includes('!') || xml.includes('?')) && /<(!|\?(?!xml\s))/.test(xml)) shortcut = undefined;
    if (!shortcut) return void parser.write(xml);
    for (let at = 0; at < xml.length;) {
      const found = xml.indexOf(shortcut.endTag, at);
      const end = found < 0 ? xml.length : found + shortcut.endTag.length;
      parser.write(xml.slice(at, end));
      for (let next: number | undefined = end; next !== undefined; next = shortcut.read(xml, at)) at = next;
    }
  };
}

const LESS_THAN = 60;
/** The rows of a larger batch outlive a garbage collection, which must then copy them. */
const BATCH_CHARACTERS = 100_000;

/** Text in pieces that end before a tag where they can, since the parser is far slower on one that it must join. */
async function* inWholeTags(chunks: AsyncIterable<Bytes>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let rest: Bytes = new Uint8Array();
  for await (const chunk of chunks) {
    const last = chunk.lastIndexOf(LESS_THAN);
    const end = last < 0 ? chunk.length : last;
    yield decoder.decode(joined(rest, chunk.subarray(0, end)), { stream: true });
    rest = chunk.subarray(end);
  }
  yield decoder.decode(rest);
}

class FileReader extends Reader<StoredFile> {
  constructor(private readonly file: StoredFile) {
    super(file);
    this.size = file.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return this.file.read(offset, length);
  }
}

/** A zip file of XML parts, which are read as streams. */
export class Archive {
  private constructor(
    private readonly fileName: string,
    private readonly parts: Map<string, FileEntry>,
    private readonly job: Reading,
  ) {}

  static async open(file: StoredFile, job: Reading): Promise<Archive> {
    const entries = await new ZipReader(new FileReader(file), { useWebWorkers: false }).getEntries();
    const parts = entries.flatMap((entry) => (entry.directory ? [] : [[keyOf(entry.filename), entry] as const]));
    return new Archive(file.name, new Map(parts), job);
  }

  has(path: string): boolean {
    return this.parts.has(keyOf(path));
  }

  /** Visits a part, and yields now and then with the share of it that is done. Only the last is 1. */
  async *walk(path: string, visitor: XmlVisitor, mostBytes?: number): AsyncGenerator<number> {
    const entry = this.parts.get(keyOf(path));
    if (entry === undefined) throw new Error(`${path} is missing`);
    checkUnpackedSize(this.fileName, entry.uncompressedSize, mostBytes);
    const local = (name: string): string => name.slice(name.indexOf(':') + 1);
    let [done, paused, lastTag] = [0, 0, 0];
    const parser = new Parser()
      .on('openTag', (name, attributes) => {
        lastTag = done;
        visitor.open(local(name), attributes);
      })
      .on('closeTag', (name) => {
        lastTag = done;
        visitor.close?.(local(name));
      })
      .on('text', (text) => visitor.text?.(contentOf(text)))
      .on('cdata', (text) => visitor.text?.(text));
    const feed = feederOf(parser, visitor);
    for await (const xml of inWholeTags(unpacked(entry, this.job.disk))) {
      feed(xml);
      done += xml.length;
      if (done - lastTag > MAX_RECORD_BYTES) throw recordTooLong(this.fileName);
      if (done - paused < BATCH_CHARACTERS) continue;
      paused = done;
      await pause(this.job);
      yield Math.min(0.99, done / entry.uncompressedSize);
    }
    parser.end();
    yield 1;
  }

  /** Visits a part whose content is kept in memory. */
  async read(path: string, visitor: XmlVisitor): Promise<void> {
    for await (const _ of this.walk(path, visitor, 1024 * MB));
  }
}

const keyOf = (path: string): string => path.replaceAll('\\', '/').toLowerCase();
