import type { AsyncBuffer, RowGroup } from 'hyparquet';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;

/** The library trusts the sizes in a page's header, and loops for ever where one is missing or negative. */
export async function checkPages(file: AsyncBuffer, { columns }: RowGroup): Promise<void> {
  for (const { meta_data: chunk } of columns) {
    if (!chunk) continue;
    const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    const view = new DataView(await file.slice(start, start + Number(chunk.total_compressed_size)));
    const reader = { view, offset: 0 };
    for (let values = 0; values < chunk.num_values && reader.offset < view.byteLength - 1;) {
      // The fields are numbered as in parquet.thrift's PageHeader.
      const { field_2: unpacked, field_3: packed, field_5: v1, field_8: v2 } = deserializeTCompactProtocol(reader);
      const count = (v1 ?? v2)?.field_1 ?? 0;
      const levelBytes = v2 ? [v2.field_5, v2.field_6] : [];
      if (![unpacked, packed, count, ...levelBytes].every(isCount)) throw new Error('a page has a broken header');
      reader.offset += packed;
      values += count;
    }
  }
}
