import { getFormatFromId } from 'numfmt';
import { notATable } from '../format';
import type { Merge } from '../header';
import { type Archive, contentOf, PLAIN_TEXT, unescaped } from './archive';
import { type Shower, showerFor } from './numbers';
import { rangeOf } from './references';

export interface Workbook {
  sheets: { name: string; path: string; isHidden: boolean }[];
  strings: string[];
  /** By a cell's style number. */
  showers: Shower[];
  /** Its writer asks for the formulas to be calculated on opening, and may have saved 0 for each. */
  isUncalculated: boolean;
}

/** A part that only one kind of zip file has. */
const OTHER_KINDS = {
  'xl/workbook.bin': 'xlsb',
  'word/document.xml': 'docx',
  'ppt/presentation.xml': 'pptx',
  'Index/Document.iwa': 'numbers',
};

/** A workbook spells a character that XML cannot hold as _x000D_. */
export const decoded = (text: string): string =>
  text.includes('_x')
    ? text.replaceAll(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;

/** The parts that `owner` refers to. */
async function linksOf(archive: Archive, owner: string): Promise<{ id?: string; type: string; path: string }[]> {
  const links: { id?: string; type: string; path: string }[] = [];
  const part = owner.replace(/[^/]*$/, '_rels/$&.rels');
  if (!archive.has(part)) return links;
  await archive.read(part, {
    open(name, attributes) {
      if (name !== 'Relationship') return;
      const { Id: id, Type: type = '', Target: target, TargetMode: mode } = attributes();
      if (mode === 'External') return;
      const path = decodeURI(new URL(unescaped(target), `zip:/${owner}`).pathname.slice(1));
      links.push({ id, type: type.slice(type.lastIndexOf('/') + 1), path });
    },
  });
  return links;
}

/** The totals rows of a sheet's tables. */
export async function totalsIn(archive: Archive, sheet: string): Promise<Merge[]> {
  const totals: Merge[] = [];
  for (const { path } of (await linksOf(archive, sheet)).filter(
    (link) => link.type === 'table' && archive.has(link.path),
  )) {
    await archive.read(path, {
      open(name, attributes) {
        if (name !== 'table' || !(Number(attributes().totalsRowCount) > 0)) return;
        const range = rangeOf(attributes().ref);
        totals.push({ ...range, top: range.bottom });
      },
    });
  }
  return totals;
}

const PLAIN_STRING = new RegExp(`<si>${PLAIN_TEXT}</si>`, 'y');

async function readStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  let [text, inText, inPhonetic] = ['', false, false];
  await archive.read(path, {
    open(name) {
      if (name === 'si') text = '';
      else if (name === 'rPh') inPhonetic = true;
      inText = name === 't' && !inPhonetic;
    },
    close(name) {
      if (name === 'si') strings.push(decoded(text));
      else if (name === 'rPh') inPhonetic = false;
      inText = false;
    },
    text(part) {
      if (inText) text += part;
    },
    shortcut: {
      endTag: '</si>',
      read(xml, at) {
        PLAIN_STRING.lastIndex = at;
        const found = PLAIN_STRING.exec(xml);
        if (!found) return undefined;
        strings.push(decoded(contentOf(found[1]!)));
        return PLAIN_STRING.lastIndex;
      },
    },
  });
  return strings;
}

/** The formats with these numbers are dates, in words that depend on an Asian language. */
const isLocalDate = (id: number): boolean => (id >= 27 && id <= 36) || (id >= 50 && id <= 58);

async function readPatterns(archive: Archive, path: string): Promise<string[]> {
  const custom = new Map<number, string>();
  const ids: number[] = [];
  let list = '';
  await archive.read(path, {
    open(name, attributes) {
      if (/^(numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(name)) list = name;
      if (name === 'xf' && list === 'cellXfs') ids.push(Number(attributes().numFmtId ?? 0));
      if (name === 'numFmt' && list === 'numFmts') {
        custom.set(Number(attributes().numFmtId), unescaped(attributes().formatCode));
      }
    },
  });
  return ids.map((id) => custom.get(id) ?? (isLocalDate(id) ? 'yyyy-mm-dd' : getFormatFromId(id)));
}

export async function readWorkbook(fileName: string, archive: Archive): Promise<Workbook> {
  const other = Object.entries(OTHER_KINDS).find(([part]) => archive.has(part));
  const main = (await linksOf(archive, '')).find(({ type }) => type === 'officeDocument');
  if (other || !main) throw notATable(fileName, other?.[1] ?? 'zip');
  const links = await linksOf(archive, main.path);
  const sheets: Workbook['sheets'] = [];
  let [is1904, isUncalculated] = [false, false];
  await archive.read(main.path, {
    open(name, attributes) {
      if (name === 'workbookPr') is1904 ||= /^(1|true)$/.test(attributes().date1904 ?? '');
      if (name === 'calcPr') isUncalculated = /^(1|true)$/.test(attributes().fullCalcOnLoad ?? '');
      if (name !== 'sheet') return;
      const { name: title, state = 'visible', ...rest } = attributes();
      const id = Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1];
      const link = links.find((candidate) => candidate.id === id && candidate.type === 'worksheet');
      if (link) sheets.push({ name: decoded(unescaped(title)), path: link.path, isHidden: state !== 'visible' });
    },
  });
  const pathOf = (type: string): string | undefined =>
    links.find((link) => link.type === type && archive.has(link.path))?.path;
  const [strings, styles] = [pathOf('sharedStrings'), pathOf('styles')];
  const patterns = styles === undefined ? [] : await readPatterns(archive, styles);
  const showers = new Map([...new Set(patterns)].map((pattern) => [pattern, showerFor(pattern, is1904)]));
  return {
    sheets,
    isUncalculated,
    strings: strings === undefined ? [] : await readStrings(archive, strings),
    showers: patterns.map((pattern) => showers.get(pattern)!),
  };
}
