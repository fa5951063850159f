// Excel 97 and OpenDocument workbooks. The library reads a whole file into memory, hence the limits.
import { type CellObject, read, utils, type WorkBook } from '@e965/xlsx';
import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';
import type { StoredFile } from './disk';
import { notATable } from './format';
import type { GridRecord } from './grid';
import { checkUnpackedSize, MB } from './limits';
import type { TypedNumbers } from './typed-numbers';
import type { Sheet } from './workbook';
import type { Archive } from './xlsx/archive';
import { type Shower, showerFor } from './xlsx/numbers';

const MOST_BYTES = 500 * MB;
const MOST_CELLS = 10_000_000;
const BATCH_ROWS = 2000;

/** A few bytes can repeat a cell any number of times. */
async function checkOpenDocument(fileName: string, archive: Archive): Promise<void> {
  let [isSpreadsheet, cells, rows] = [false, 0, 1];
  const repeats = (count: string | undefined): number => Number(count ?? 1) || 1;
  const walk = archive.walk(
    'content.xml',
    {
      open(name, attributes) {
        isSpreadsheet ||= name === 'spreadsheet';
        if (name === 'table-row') rows = repeats(attributes()['table:number-rows-repeated']);
        if (name === 'table-cell' && attributes()['office:value-type'])
          cells += rows * repeats(attributes()['table:number-columns-repeated']);
      },
    },
    MOST_BYTES,
  );
  for await (const _ of walk) {
    if (cells <= MOST_CELLS) continue;
    const cause = `${fileName} has more than ${formatCount(MOST_CELLS)} cells, which is the most that Sluice reads of this format.`;
    throw new SluiceError({ cause, remedy: 'Save it as XLSX or CSV.' });
  }
  if (!isSpreadsheet) throw notATable(fileName, 'odt');
}

async function bookIn(file: StoredFile, archive: Archive | undefined): Promise<WorkBook> {
  checkUnpackedSize(file.name, file.size, MOST_BYTES);
  if (archive) await checkOpenDocument(file.name, archive);
  const bytes = await file.read(0, file.size);
  try {
    return read(bytes, { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false, UTC: true });
  } catch (error) {
    throw archive ? error : notATable(file.name, 'cfb');
  }
}

export async function otherSheets(
  file: StoredFile,
  archive: Archive | undefined,
  numbers: TypedNumbers,
): Promise<Sheet[]> {
  const { SheetNames, Sheets, Workbook } = await bookIn(file, archive);
  const showers = new Map<string, Shower>();

  function textOf({ t: type, v: value = '', z: pattern = '' }: Partial<CellObject> = {}, column: number): string {
    if (type === 'b') return value ? 'TRUE' : 'FALSE';
    if (type === 'e') return utils.format_cell({ t: type, v: value });
    if (type !== 'n') return String(value);
    const show = showers.get(String(pattern)) ?? showerFor(String(pattern), Workbook?.WBProps?.date1904 ?? false);
    showers.set(String(pattern), show);
    return numbers.shown(show(String(value)), column);
  }

  return SheetNames.map((name, index): Sheet => {
    const { '!data': rows = [], '!merges': merges = [] } = Sheets[name] ?? {};
    return {
      name,
      isHidden: Boolean(Workbook?.Sheets?.[index]?.Hidden),
      merges: async () => merges.map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c })),
      async *read() {
        for (let at = 0; at < rows.length; at += BATCH_ROWS) {
          const records = Array.from(rows.slice(at, at + BATCH_ROWS), (row: CellObject[] | undefined): GridRecord => ({
            cells: Array.from(row ?? [], textOf),
          }));
          yield { records, fraction: at / rows.length };
        }
      },
    };
  });
}
