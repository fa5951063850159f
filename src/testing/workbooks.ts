import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { frameParts, sheetPath } from '../files/xlsx/parts';

export async function zipOf(parts: Record<string, string>, level = 5): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, level });
  for (const [path, xml] of Object.entries(parts)) await zip.add(path, new TextReader(xml));
  return zip.close();
}

/** The parts of a workbook whose style 1 is a date, and whose one shared string is "Zoë 😀". */
export function partsOf(sheets: Record<string, string>): Record<string, string> {
  const parts = Object.fromEntries(frameParts(Object.keys(sheets).map((name) => ({ name, lastCell: 'A1' }))));
  Object.values(sheets).forEach((rows, index) => {
    parts[`xl/${sheetPath(index)}`] = `<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`;
  });
  const link = '<Relationship Id="s" Type="t/sharedStrings" Target="/xl/words.xml"/></Relationships>';
  parts['xl/_rels/workbook.xml.rels'] = parts['xl/_rels/workbook.xml.rels']!.replace('</Relationships>', link);
  parts['xl/words.xml'] = '<sst><si><r><t>Zoë</t></r><r><t> &#128512;</t></r><rPh><t>no</t></rPh></si></sst>';
  parts['xl/styles.xml'] = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>';
  return parts;
}

export const textCell = (at: string, value: string): string =>
  `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
