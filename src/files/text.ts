import { SluiceError } from '../errors/sluice-error';
import type { Bytes } from './byte-buffer';
import { chunksOf, joined, type Reading } from './chunks';
import type { StoredFile } from './disk';
import { MAX_RECORD_BYTES, MB, recordTooLong } from './limits';

/** How many of the bytes make whole UTF-8 characters, where more may follow. */
function wholeLength(bytes: Bytes): number {
  const lead = bytes.subarray(-4).findLastIndex((byte) => (byte & 0xc0) !== 0x80);
  const at = Math.max(0, bytes.length - 4) + lead;
  return lead >= 0 && bytes[at]! >= 0xc0 ? at : bytes.length;
}

const REMEDY = "Set the source's encoding to the one it was saved in (often windows-1252), or save the file as UTF-8.";

const notInEncoding = (file: StoredFile, encoding: string): SluiceError =>
  new SluiceError({ cause: `${file.name} is not text in the encoding ${encoding.toUpperCase()}.`, remedy: REMEDY });

function standardName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new SluiceError({
      cause: `Sluice does not know the encoding "${label}".`,
      remedy: 'Set the encoding to one such as utf-8, utf-16le or windows-1252, or leave it out.',
    });
  }
}

/** A record of JSON has a cell for every key of the file, so a batch can be far larger than its text. */
const BATCH_LINES = 500;
const WESTERN = 'windows-1252';

const decoded = (bytes: Bytes, encoding: string): string => new TextDecoder(encoding).decode(bytes, { stream: true });

/** The standard name of the encoding that was set, or else of the one that the file's start is in. */
export async function encodingOf(file: StoredFile, named: string | undefined, job: Reading): Promise<string> {
  const start = await file.read(0, MB);
  const isUtf8 = job.disk.isUtf8(start.length < file.size ? start.subarray(0, wholeLength(start)) : start);
  if (named !== undefined) {
    const encoding = standardName(named);
    // Most encodings take any bytes, so the decoder would not notice that the setting is wrong.
    const isWrong = encoding.startsWith('utf-16')
      ? !start.includes(0)
      : encoding !== 'utf-8' && isUtf8 && start.some((byte) => byte > 127);
    if (isWrong && start.length > 2) throw notInEncoding(file, encoding);
    return encoding;
  }
  if (isUtf8) return 'utf-8';
  const guess = (await import('chardet')).detect(start) ?? '';
  // Its other guesses are often wrong, and would garble the text unseen. They do no harm where they read alike.
  if (/^(UTF-(8|16..)|ISO-8859-1|windows-1252)$/.test(guess)) return standardName(guess);
  if (/^(ISO-8859-[29]|windows-125.)$/.test(guess) && decoded(start, guess) === decoded(start, WESTERN)) return WESTERN;
  throw new SluiceError({
    cause: `${file.name} is not UTF-8, and its encoding is in doubt.`,
    remedy: REMEDY,
  });
}

export async function* textChunks(file: StoredFile, encoding: string, job: Reading): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (bytes?: Bytes): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw notInEncoding(file, encoding);
    }
  };
  for await (const bytes of chunksOf(file, job)) yield decode(bytes);
  yield decode();
}

/** A line may have any of the three usual ends. */
export async function* textLines(file: StoredFile, encoding: string, job: Reading): AsyncGenerator<string[]> {
  let rest = '';
  for await (const text of textChunks(file, encoding, job)) {
    // A return at the very end may be half of a pair.
    const lines = (rest + text).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop()!;
    if (rest.length > MAX_RECORD_BYTES) throw recordTooLong(file.name);
    for (let at = 0; at < lines.length; at += BATCH_LINES) yield lines.slice(at, at + BATCH_LINES);
  }
  if (rest !== '') yield [rest.replace(/\r$/, '')];
}

/** The file as checked UTF-8. A file that is UTF-8 already keeps its very bytes, with its byte-order mark. */
export async function* utf8Chunks(file: StoredFile, encoding: string, job: Reading): AsyncGenerator<Bytes> {
  if (encoding !== 'utf-8') {
    for await (const text of textChunks(file, encoding, job)) yield new TextEncoder().encode(text);
    return;
  }
  let rest = new Uint8Array();
  for await (const chunk of chunksOf(file, job)) {
    const bytes = joined(rest, chunk);
    const whole = bytes.subarray(0, wholeLength(bytes));
    if (!job.disk.isUtf8(whole)) throw notInEncoding(file, encoding);
    rest = bytes.slice(whole.length);
    yield whole;
  }
  if (!job.disk.isUtf8(rest)) throw notInEncoding(file, encoding);
  yield rest;
}
