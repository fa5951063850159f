import type { Reading } from './chunks';
import type { StoredFile } from './disk';
import { isCompound } from './format';
import { type Grid, type GridRecord, sheetNamed } from './grid';
import type { Merge } from './header';
import { isFilled } from './header-rows';
import { asDamaged, emptyFile } from './limits';
import type { Sheet } from './sheet';
import type { Layout } from './table';
import type { TypedNumbers } from './typed-numbers';
import { Archive } from './xlsx/archive';
import { xlsxSheets } from './xlsx/read';

const filledCells = (record: GridRecord): string[] => ('cells' in record ? record.cells.filter(isFilled) : ['?', '?']);

/** Whether a sheet's records are none, or just a few lines of prose, as on a cover sheet. */
function isCover(records: readonly GridRecord[]): boolean {
  const rows = records.map(filledCells).filter((cells) => cells.length > 0);
  const hasProse = rows.length < 2 || rows.some(([text]) => /\S \S+ \S/.test(text!));
  return hasProse && rows.length <= 20 && rows.every((cells) => cells.length === 1);
}

async function sheetsOf(file: StoredFile, numbers: TypedNumbers, job: Reading): Promise<Sheet[]> {
  if (isCompound(await file.read(0, 4))) return (await import('./xls')).xlsSheets(file, numbers);
  const archive = await Archive.open(file, job);
  return archive.has('content.xml')
    ? (await import('./ods')).odsSheets(file.name, archive, numbers)
    : xlsxSheets(file.name, archive, numbers);
}

/** The sheet that `wanted` names, or else the first visible one that is more than a cover. */
export function openWorkbook(file: StoredFile, wanted: string | undefined, numbers: TypedNumbers, job: Reading): Grid {
  const [layout, skipped] = [{ format: 'workbook' } as Layout, { footerRows: 0 }];
  const explained = (error: unknown): unknown => asDamaged(error, file.name, 'a workbook or a zip archive', job.signal);
  let sheets: Sheet[] = [];

  async function* batches(): AsyncGenerator<GridRecord[]> {
    try {
      sheets = await sheetsOf(file, numbers, job);
      layout.sheets = sheets.map(({ name }) => name);
      const chosen = wanted === undefined ? undefined : sheetNamed(file.name, layout.sheets, wanted);
      let cover: { name: string; records: GridRecord[] } | undefined;
      for (const sheet of sheets.filter(({ name, isHidden }) => (chosen ? name === chosen : !isHidden))) {
        let held: GridRecord[] = [];
        skipped.footerRows = 0;
        for await (const { records, fraction } of sheet.read(skipped)) {
          held = held.concat(records);
          if (layout.sheet === undefined && isCover(held)) continue;
          layout.sheet = sheet.name;
          yield held.splice(0);
          job.onProgress?.(fraction);
        }
        if (layout.sheet !== undefined) return;
        if (held.flatMap(filledCells).length > 0) cover ??= { name: sheet.name, records: held };
      }
      if (!cover) throw emptyFile(chosen === undefined ? file.name : `The sheet "${chosen}" of ${file.name}`);
      layout.sheet = cover.name;
      yield cover.records;
    } catch (error) {
      throw explained(error);
    }
  }
  const merges = async (): Promise<Merge[]> =>
    (await sheets
      .find(({ name }) => name === layout.sheet)
      ?.merges()
      .catch((error: unknown) => Promise.reject<Merge[]>(explained(error)))) ?? [];
  return { layout, numbers, skipped, merges, batches: batches() };
}
