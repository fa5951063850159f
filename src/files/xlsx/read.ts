import type { Job } from '../chunks';
import type { StoredFile } from '../disk';
import { type Grid, type GridRecord, sheetNamed } from '../grid';
import { isFilled } from '../header';
import { asDamaged, emptyFile } from '../limits';
import type { Layout } from '../table';
import type { TypedNumbers } from '../typed-numbers';
import { Archive } from './archive';
import { SheetReader } from './sheet';
import { readWorkbook } from './workbook';

const filledCells = (record: GridRecord): string[] => ('cells' in record ? record.cells.filter(isFilled) : ['?', '?']);

/** Whether a sheet's records are none, or just a few lines of prose, as on a cover sheet. */
function isCover(records: readonly GridRecord[]): boolean {
  const rows = records.map(filledCells).filter((cells) => cells.length > 0);
  const hasProse = rows.length < 2 || rows.some(([text]) => /\S \S+ \S/.test(text!));
  return hasProse && rows.length <= 20 && rows.every((cells) => cells.length === 1);
}

/** The sheet that `wanted` names, or else the first visible one that is more than a cover. */
export function openXlsx(file: StoredFile, wanted: string | undefined, numbers: TypedNumbers, job: Job): Grid {
  const layout: Layout = { format: 'xlsx' };

  async function* batches(): AsyncGenerator<GridRecord[]> {
    try {
      const archive = await Archive.open(file, job);
      const workbook = await readWorkbook(file.name, archive);
      layout.sheets = workbook.sheets.map(({ name }) => name);
      const chosen = wanted === undefined ? undefined : sheetNamed(file.name, layout.sheets, wanted);
      const candidates = workbook.sheets.filter(({ name, isHidden }) => (chosen ? name === chosen : !isHidden));
      let cover: { name: string; records: GridRecord[] } | undefined;
      for (const { name, path } of candidates) {
        const reader = new SheetReader(file.name, workbook, numbers);
        for await (const fraction of archive.walk(path, reader)) {
          if (layout.sheet === undefined && isCover(reader.records)) continue;
          layout.sheet = name;
          yield reader.records.splice(0);
          job.onProgress?.(fraction);
        }
        if (layout.sheet !== undefined) return;
        if (reader.records.flatMap(filledCells).length > 0) cover ??= { name, records: reader.records };
      }
      if (!cover) throw emptyFile(chosen === undefined ? file.name : `The sheet "${chosen}" of ${file.name}`);
      layout.sheet = cover.name;
      yield cover.records;
    } catch (error) {
      throw asDamaged(error, file.name, 'a workbook or a zip archive', job.signal);
    }
  }
  return { layout, numbers, batches: batches() };
}
