import { SluiceError } from '../errors/sluice-error';
import type { Bytes } from './byte-buffer';
import type { Reading } from './chunks';
import type { StoredFile } from './disk';
import type { ReadOptions } from './table';
import { encodingOf } from './text';

type Format = { kind: 'workbook' | 'parquet' } | { kind: 'delimited' | 'json' | 'jsonl'; encoding: string };

const EXPORT = 'Export the table as CSV or XLSX, and choose that file.';
const RESAVE = 'Open it in your spreadsheet program, and save it as XLSX or CSV.';
const UNPACK = 'Unpack it, and choose the file that holds the table.';

/** By the ending that the `file-type` library gives. */
const KINDS: Record<string, [what: string, remedy: string]> = {
  cfb: ['a workbook with a password, or another Office file', `${RESAVE} Set no password.`],
  xlsb: ['a binary Excel workbook (.xlsb)', RESAVE],
  numbers: ['a Numbers spreadsheet', RESAVE],
  pdf: ['a PDF document', EXPORT],
  rtf: ['a rich-text document', EXPORT],
  docx: ['a Word document', EXPORT],
  odt: ['an OpenDocument text', EXPORT],
  pptx: ['a PowerPoint presentation', EXPORT],
  sqlite: ['an SQLite database', EXPORT],
  html: ['a web page (HTML)', RESAVE],
  xml: ['an XML document', EXPORT],
  image: ['an image', EXPORT],
  flow: ['a Sluice flow', 'Open it as a flow, and choose a data file for the source.'],
  binary: ['binary data', `${EXPORT} If it is UTF-16 text, set the source's encoding to utf-16le.`],
};

export function notATable(fileName: string, ending: string): SluiceError {
  const isArchive = /^(zip|7z|rar|tar|bz2|xz|zst|gz)$/.test(ending);
  const [what, remedy] = KINDS[ending] ?? (isArchive ? [`a ${ending} archive`, UNPACK] : [`a .${ending} file`, EXPORT]);
  return new SluiceError({ cause: `${fileName} seems to be ${what}, which Sluice cannot read as a table.`, remedy });
}

/** The container of the Office files from before 2007, and of later ones that have a password. */
export const isCompound = (start: Bytes): boolean => [0xd0, 0xcf, 0x11, 0xe0].every((byte, at) => start[at] === byte);

const isControl = (byte: number): boolean => byte < 9 || (byte > 13 && byte < 26);

/** Text has few control characters, and hardly ever one in its first line. */
function isBinary(start: Bytes, text: string, { delimiter }: ReadOptions): boolean {
  const controls = start.filter((byte) => isControl(byte) && byte !== delimiter?.charCodeAt(0));
  const isUtf8Line = /^[^\p{Cc}\uFFFD]+[\t\r\n][^\uFFFD]*.?$/u.test(text);
  return controls.length > 3 && controls.length > start.length / 40 && !isUtf8Line;
}

async function refuseBinary(file: StoredFile, start: Bytes): Promise<never> {
  const { fileTypeFromBuffer } = await import('file-type/core');
  const type = await fileTypeFromBuffer(start).catch(() => undefined);
  throw notATable(file.name, type?.mime.startsWith('image/') ? 'image' : (type?.ext ?? 'binary'));
}

function textKind(fileName: string, text: string): 'delimited' | 'json' | 'jsonl' {
  if (/^<(!doctype html|html|head|body|table|meta)(\s[^>]*)?>(?![,;|])/i.test(text)) throw notATable(fileName, 'html');
  if (/^<(\?xml|!|[\w:.-]+(\s[^>]*)?>[ \r\n]*<)/.test(text)) throw notATable(fileName, 'xml');
  if (text.startsWith('{') && /"version"\s*:/.test(text) && /"nodes"\s*:\s*\[[^]*"kind"\s*:\s*"/.test(text)) {
    throw notATable(fileName, 'flow');
  }
  const isDocument = /^(\[\s*([{[\]]|$)|\{\s*["}])/.test(text);
  const isOverLines = /^(\[|\{\s*[\r\n])/.test(text);
  if (/\.(jsonl|ndjson)(\.gz)?$/i.test(fileName) && /^ *\{/m.test(text) && !isOverLines) return 'jsonl';
  if (/^\{ *".*[^[,:\s][ \t]*[\r\n]+\{/.test(text)) return 'jsonl';
  return isDocument || (/\.jsonl?(\.gz)?$/i.test(fileName) && /^ *[[{]/m.test(text)) ? 'json' : 'delimited';
}

/** What the file's content is, whatever its ending says. Refuses a file that is no table. */
export async function formatOf(file: StoredFile, options: ReadOptions, job: Reading): Promise<Format> {
  const start = await file.read(0, 16_384);
  const text = new TextDecoder().decode(start);
  if (text.startsWith('PK\x03\x04') || isCompound(start)) return { kind: 'workbook' };
  if (text.startsWith('PAR1') && start.some(isControl)) return { kind: 'parquet' };
  const isUtf16 = /^utf-?16/i.test(options.encoding ?? '') || start[0]! + start[1]! === 0xfe + 0xff;
  if (/^(%PDF-|\{\\rtf)/.test(text) || (!isUtf16 && isBinary(start, text, options))) await refuseBinary(file, start);
  const encoding = await encodingOf(file, options.encoding, job);
  const kind = textKind(file.name, new TextDecoder(encoding).decode(start).trimStart());
  return { kind, encoding };
}
