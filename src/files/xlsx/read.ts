import type { Merge } from '../header';
import type { Sheet } from '../sheet';
import type { TypedNumbers } from '../typed-numbers';
import type { Archive } from './archive';
import { mergeFinder, SheetReader } from './sheet';
import { readWorkbook, totalsIn } from './workbook';

export async function xlsxSheets(fileName: string, archive: Archive, numbers: TypedNumbers): Promise<Sheet[]> {
  const workbook = await readWorkbook(fileName, archive);
  return workbook.sheets.map(({ name, path, isHidden }): Sheet => {
    // They follow the rows.
    let merges: Merge[] | undefined;
    return {
      name,
      isHidden,
      async *read(skipped) {
        const reader = new SheetReader(fileName, workbook, numbers, await totalsIn(archive, path), skipped);
        for await (const fraction of archive.walk(path, reader)) {
          if (fraction === 1) ({ merges } = reader);
          yield { records: reader.records.splice(0), fraction };
        }
      },
      async merges() {
        if (!merges) for await (const _ of archive.walk(path, mergeFinder((merges = []))));
        return merges;
      },
    };
  });
}
