// E$ and SNP_CHECK_TAB, beside a target's table.
import type { ErrorLines } from '../../connectors/link';
import { sql } from '../../database/sql';
import { locate } from '../../errors/sluice-error';
import { chunksOf } from '../../files/chunks';
import type { OutputTable } from '../../files/table';
import { writeTable } from '../../files/write';
import { originOf } from '../error-table/error-table';
import type { Job } from '../jobs/job';
import type { Outcome } from '../outcome';
import { besideTable, type FoundTable } from './guards';

export interface BesideTable extends Pick<FoundTable, 'target' | 'link'> {
  lines: ErrorLines;
  rows: OutputTable;
}

/** They take the place of the lines that the target wrote last, also under its `formerName`. */
export function tablesBeside(found: FoundTable, { outputs, summary }: Outcome, formerName?: string): BesideTable[] {
  const [{ target, link }, [errorsName, checksName]] = [found, besideTable(found)];
  const origin = originOf({ flow: summary.flow, target: target.name });
  const origins = [origin, originOf({ flow: summary.flow, target: formerName ?? target.name })];
  const beside = (table: string, originColumn: string, { query, columns }: OutputTable): BesideTable => ({
    target,
    link,
    lines: { table, columns: columns.map(({ name }) => name), originColumn, origins },
    rows: {
      query: sql`FROM (${query}) WHERE ${columns.find(({ name }) => name === originColumn)?.cell ?? null} = ${origin}`,
      // PostgreSQL has no text with this character.
      columns: columns.map(({ name, cell }) => ({ name, cell: sql`replace(${cell}, chr(0), '␀')` })),
    },
  });
  return outputs.flatMap(({ role, node, table }) => {
    if (role === 'summary') return beside(checksName, 'ORIGIN', table);
    return role === 'errors' && node === target.name ? beside(errorsName, 'ODI_ORIGIN', table) : [];
  });
}

export function writeBeside(tables: readonly BesideTable[], { host, trace }: Job): Promise<void> {
  return trace.step({ label: 'Write the error tables to the database' }, 0, async () => {
    for (const { target, link, lines } of tables)
      await locate({ node: target.name }, () => link.shapeErrors(lines.table, lines.columns));
    for (const { target, link, lines, rows } of tables) {
      const file = await writeTable(rows, 'errors.csv', { format: 'csv' }, host);
      await locate({ node: target.name }, () => link.writeErrors(lines, chunksOf(file, host))).finally(() =>
        host.disk.remove(file),
      );
    }
  });
}
