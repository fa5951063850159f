import { type Sql, sql } from '../../database/sql';
import type { StoredFile } from '../../files/disk';
import { inMemory } from '../../files/memory-disk';
import { TableRows } from '../../files/xlsx/table-rows';
import { writeSheets } from '../../files/xlsx/write';
import { unionAll } from '../../nodes/rows';
import type { Job } from '../jobs/job';
import type { Failures } from './failures';
import { OWNER_SHEET } from './owner-files';
import { ownersOf, ownersTable, type Split } from './owners';

const LONGEST_NAME = 50;

/** Names that any system takes, and that differ in more than case. */
export function ownerFileNames(owners: readonly string[]): string[] {
  const taken = new Set<string>();
  return owners.map((owner) => {
    const words = owner.normalize('NFC').match(/[\p{L}\p{M}\p{N}@&+_-]+/gu) ?? [owner ? 'other' : 'no owner'];
    const stem = `Errors for ${Array.from(words.join(' ')).slice(0, LONGEST_NAME).join('').trim()}`;
    let name = stem;
    for (let count = 2; taken.has(name.toUpperCase()); count++) name = `${stem} (${count})`;
    taken.add(name.toUpperCase());
    return `${name}.xlsx`;
  });
}

/** Each owner's workbook, with a sheet for each target in which they have errors. A target's rows are fetched once. */
export async function* ownerWorkbooks(
  all: readonly Failures[],
  split: Split,
  flowId: string,
  job: Job,
): AsyncGenerator<{ name: string; file: StoredFile }> {
  // It refuses too many owners.
  await ownersOf(all, split, job);
  const [sheets, counts] = [[] as { name: string; source: TableRows }[], [] as Sql[]];
  for (const [place, failures] of all.entries()) {
    const table = await ownersTable(failures, split, flowId);
    const name = all.length > 1 ? `Sluice ${failures.target}` : OWNER_SHEET;
    sheets.push({ name, source: new TableRows(table, name, job.host) });
    counts.push(sql`SELECT owner, ${place} AS place, count(*)::DOUBLE AS count FROM (${table.query}) GROUP BY owner`);
  }
  // In the order of each table's rows, so that an owner's are always the next.
  const shares = await job.db.rows<{ owner: string; place: number; count: number }>(
    sql`FROM (${unionAll(counts)}) ORDER BY owner, place`,
  );
  const owners = [...new Set(shares.map(({ owner }) => owner))];
  const host = { ...job.host, disk: inMemory(job.host.disk) };
  try {
    for (const [i, name] of ownerFileNames(owners).entries()) {
      const own = shares.filter(({ owner }) => owner === owners[i]);
      yield {
        name,
        file: await writeSheets(
          own.map(({ place, count }) => ({ ...sheets[place]!, count })),
          host,
        ),
      };
    }
  } finally {
    for (const { source } of sheets) await source.close();
  }
}
