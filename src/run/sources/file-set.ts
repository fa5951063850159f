// A source's files as one table.
import { sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { amongNames, sameName } from '../../expression/column';
import type { Skipped } from '../../files/skipped';
import type { FileFacts, LoadedFile } from '../../files/table';
import { wireOf } from '../../nodes/answers';
import { cellsOf } from '../../nodes/keys';
import { translated } from '../../nodes/origins';
import { cellAt, type Rows, unionAll } from '../../nodes/rows';
import { stacked } from '../../nodes/stacking';
import type { ReadFile } from '../evaluation/run-files';
import type { Job } from '../jobs/job';

export function assertSameColumns(first: ReadFile, other: ReadFile): void {
  const onlyIn = ({ name, loaded }: ReadFile, { loaded: { facts } }: ReadFile): string[] => {
    const isShared = amongNames(facts.headers);
    const own = loaded.facts.headers.filter((header) => !isShared(header));
    return own.length > 0 ? [`only ${name} has ${listed(own.map((header) => `"${header}"`))}`] : [];
  };
  const differences = [...onlyIn(other, first), ...onlyIn(first, other)];
  if (differences.length === 0) return;
  throw new SluiceError({
    cause: `${other.name} has other columns than ${first.name}: ${differences.join(', and ')}.`,
    remedy: 'Leave it out, or read it with a source of its own and combine the two.',
  });
}

function withFileName({ name, rows }: ReadFile, column: string | undefined, job: Job): Rows {
  if (!column) return rows;
  if (rows.columns.some((other) => sameName(other.name, column)))
    throw new SluiceError({
      field: 'fileColumn',
      cause: `${name} has a column "${column}" already.`,
      remedy: 'Give the column for the file name another name.',
    });
  const query = sql`SELECT ${wireOf([...cellsOf(rows.columns), sql`${name}`])} FROM (${rows.query})`;
  const made = job.column(query, { name: column, cell: cellAt(rows.columns.length) });
  return {
    ...rows,
    query,
    columns: [...rows.columns, { ...made, isDeclared: true, type: async () => ({ kind: 'text' }) }],
  };
}

function factsOf(files: readonly ReadFile[], rows: Rows): FileFacts {
  const all = files.map(({ loaded }) => loaded.facts);
  const sum = (count: (facts: FileFacts) => number | boolean | undefined): number =>
    all.reduce((total, facts) => total + Number(count(facts) ?? 0), 0);
  const kinds = new Set(all.flatMap(({ skipped }) => Object.keys(skipped) as (keyof Skipped)[]));
  return {
    ...(all[0] as FileFacts),
    headers: rows.columns.map(({ name }) => name),
    read: sum(({ read }) => read),
    unreadable: sum(({ unreadable }) => unreadable),
    multilineCells: sum(({ multilineCells }) => multilineCells),
    mergedCells: sum(({ mergedCells }) => mergedCells) || undefined,
    totalLabel: all.find(({ totalLabel }) => totalLabel)?.totalLabel,
    skipped: Object.fromEntries(
      [...kinds].map((kind) => [kind, kind === 'sepLine' || sum(({ skipped }) => skipped[kind])]),
    ),
    files: files.map(({ name, loaded }) => ({ name, read: loaded.facts.read })),
  };
}

export async function asOneTable(
  files: readonly ReadFile[],
  fileColumn: string | undefined,
  job: Job,
): Promise<{ loaded: LoadedFile; rows: Rows }> {
  const rows = await stacked(
    files.map((file) => ({ label: file.name, rows: withFileName(file, fileColumn, job) })),
    job,
  );
  const damaged = files.filter(({ loaded }, i) => i === 0 || loaded.facts.unreadable > 0);
  const unreadable = damaged.map(
    (file) =>
      sql`SELECT NULL::BIGINT AS k, ${translated(file.rows.origins ?? [], rows.origins ?? [])} AS n, message FROM (${file.loaded.unreadableRows})`,
  );
  const loaded = {
    facts: factsOf(files, rows),
    rows: rows.query,
    unreadableRows: unionAll(unreadable),
    keyLimit: rows.keyLimit,
    drop: async () => undefined,
  };
  return { loaded, rows };
}
