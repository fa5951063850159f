import { type FileEntry, Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Parser } from 'saxen';
import { chunksIn, type Job, pause } from '../chunks';
import type { StoredFile } from '../disk';
import { checkUnpackedSize, MAX_RECORD_BYTES, MB, recordTooLong } from '../limits';

export interface XmlVisitor {
  /** Names come without their prefix. */
  open(name: string, attributes: () => Record<string, string | undefined>): void;
  close?(name: string): void;
  text?(text: string): void;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The parser's own decoder breaks characters above U+FFFF. */
export const unescaped = (text = ''): string =>
  text.replaceAll(/&(#?)(\w+);/g, (whole, isCode: string, name: string) =>
    isCode ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
  );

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
    private readonly job: Job,
  ) {}

  static async open(file: StoredFile, job: Job): Promise<Archive> {
    const entries = await new ZipReader(new FileReader(file), { useWebWorkers: false }).getEntries();
    const parts = entries.flatMap((entry) => (entry.directory ? [] : [[keyOf(entry.filename), entry] as const]));
    return new Archive(file.name, new Map(parts), job);
  }

  has(path: string): boolean {
    return this.parts.has(keyOf(path));
  }

  /** Visits a part, and yields now and then with the share of it that is done. */
  async *walk(path: string, visitor: XmlVisitor, mostBytes?: number): AsyncGenerator<number> {
    const entry = this.parts.get(keyOf(path));
    if (entry === undefined) throw new Error(`${path} is missing`);
    // The library stops a part that grows past its declared size.
    checkUnpackedSize(this.fileName, entry.uncompressedSize, mostBytes);
    const local = (name: string): string => name.slice(name.indexOf(':') + 1);
    let [done, paused, lastTag] = [0, 0, 0];
    const parser = new Parser()
      .on('openTag', (name, attributes) => {
        lastTag = done;
        visitor.open(local(name), attributes);
      })
      .on('closeTag', (name) => visitor.close?.(local(name)))
      .on('text', (text) => visitor.text?.(/[&\r]/.test(text) ? unescaped(text.replaceAll(/\r\n?/g, '\n')) : text))
      .on('cdata', (text) => visitor.text?.(text));
    const { readable, writable } = new TextDecoderStream('utf-8', { fatal: true });
    const unzipped = entry.getData(writable, { checkSignature: true });
    unzipped.catch((error: unknown) => writable.abort(error)).catch(() => undefined);
    for await (const xml of chunksIn(readable)) {
      parser.write(xml);
      done += xml.length;
      if (done - lastTag > MAX_RECORD_BYTES) throw recordTooLong(this.fileName);
      if (done - paused < MB) continue;
      paused = done;
      await pause(this.job);
      yield done / entry.uncompressedSize;
    }
    await unzipped;
    parser.end();
    yield 1;
  }

  /** Visits a part whose content is kept in memory. */
  async read(path: string, visitor: XmlVisitor): Promise<void> {
    for await (const _ of this.walk(path, visitor, 1024 * MB));
  }
}

const keyOf = (path: string): string => path.replaceAll('\\', '/').toLowerCase();
