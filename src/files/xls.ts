// Excel 97 workbooks. The library reads a whole file into memory, hence the limit.
import { type CellObject, read, utils, type WorkBook } from '@e965/xlsx';
import type { StoredFile } from './disk';
import { notATable } from './format';
import type { GridRecord } from './grid';
import { checkUnpackedSize, MB } from './limits';
import type { Sheet } from './sheet';
import type { TypedNumbers } from './typed-numbers';
import { type Shower, showerFor } from './xlsx/numbers';

const MOST_BYTES = 500 * MB;
const BATCH_ROWS = 2000;

async function bookIn(file: StoredFile): Promise<WorkBook> {
  checkUnpackedSize(file.name, file.size, MOST_BYTES);
  const bytes = await file.read(0, file.size);
  try {
    return read(bytes, { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false, UTC: true });
  } catch {
    throw notATable(file.name, 'cfb');
  }
}

export async function xlsSheets(file: StoredFile, numbers: TypedNumbers): Promise<Sheet[]> {
  const { SheetNames, Sheets, Workbook } = await bookIn(file);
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
