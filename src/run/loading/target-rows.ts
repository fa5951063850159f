import { sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { amongNames, type Column, findColumn, readLike, sameName } from '../../expression/column';
import { cellsOf } from '../../nodes/keys';
import { asCells, cellAt, type Rows } from '../../nodes/rows';
import { flowNameOf, keepsRows, type TargetNode } from '../../nodes/target';
import type { RunFiles } from '../evaluation/run-files';
import type { Stage } from '../evaluation/stage';
import type { Job } from '../jobs/job';

/** `columns` of `rows`, in that order and under those names. */
export function picked(rows: Rows, columns: readonly Column[], names = columns.map(({ name }) => name)): Rows {
  const renamed = columns.map((column, i) => ({ ...column, name: names[i] ?? column.name, cell: cellAt(i) }));
  return { ...rows, query: sql`SELECT k, n, ${asCells(cellsOf(columns))} FROM (${rows.query})`, columns: renamed };
}

const emptyColumn = ({ columns }: Rows): Column => ({
  ...(columns[0] as Column),
  cell: sql`NULL::VARCHAR`,
  type: async () => ({ kind: 'text' }),
});

/** The rows as the target takes them. */
export function shapedFor({ columns }: TargetNode, rows: Rows): Promise<Rows> {
  return locate({ field: 'columns' }, () => {
    if (!columns) return rows;
    const from = columns.map(({ name, from: own = name }) =>
      own === '' ? emptyColumn(rows) : findColumn(rows.columns, own),
    );
    return picked(
      rows,
      from,
      columns.map(({ name }) => name.trim()),
    );
  });
}

/** What earlier runs loaded into a target that keeps its rows. */
export async function earlierRows(target: TargetNode, files: RunFiles, job: Job): Promise<Rows | undefined> {
  const file = keepsRows(target) ? await files.loaded?.(target) : undefined;
  if (!file) return undefined;
  const { facts, rows: query, keyLimit, unreadableRows } = await job.load(file, 'own');
  if (facts.unreadable > 0) {
    const { n } = await job.row<{ n: number }>(sql`SELECT min(n)::DOUBLE AS n FROM (${unreadableRows})`);
    const cause = `Row ${n} of ${file.name}, which holds the earlier loads, cannot be read.`;
    throw new SluiceError({
      node: target.name,
      cause,
      remedy: 'Mend that row, or move the file away to start afresh.',
    });
  }
  return { query, columns: await job.columns(query, facts.headers), count: facts.read, keyLimit };
}

function onlyIn(side: Rows, other: Rows): Column[] {
  const isShared = amongNames(other.columns.map(({ name }) => name));
  return side.columns.filter(({ name }) => !isShared(name));
}

/** The earlier rows, with an empty column for each that only the new ones have. */
export function widenedFor(earlier: Rows, rows: Rows): Rows {
  const added = onlyIn(rows, earlier).map((column) => ({ ...column, cell: sql`NULL::VARCHAR` }));
  return added.length > 0 ? picked(earlier, [...earlier.columns, ...added]) : earlier;
}

/** The new rows with the earlier rows' columns, in their order. */
export function alignedWith(earlier: Rows, rows: Rows): Rows {
  const quoted = (columns: Column[]): string[] => columns.map(({ name }) => `"${name}"`);
  const [extra, lacking] = [quoted(onlyIn(rows, earlier)), quoted(onlyIn(earlier, rows))];
  if (extra.length + lacking.length > 0) {
    const parts = [
      extra.length > 0 && `only the new rows have ${listed(extra)}`,
      lacking.length > 0 && `only the earlier rows have ${listed(lacking)}`,
    ];
    throw new SluiceError({
      field: lacking.length > 0 ? 'columns' : 'allowNewColumns',
      cause: `The columns differ from those already loaded: ${parts.filter(Boolean).join(', and ')}.`,
      remedy:
        lacking.length > 0
          ? "Rename the target's columns to match. For one that is gone, derive a column of that name as NULL."
          : 'Allow new columns (allowNewColumns) in the target, or pick the columns to load.',
    });
  }
  const names = earlier.columns.map(({ name }) => name);
  return picked(
    rows,
    names.map((name) => findColumn(rows.columns, name)),
    names,
  );
}

/** A target's rows as the rules on its path know them: under the flow's names, and read as the flow reads them. */
export async function asFlowRows(target: TargetNode, loaded: Rows, stage: Stage, job: Job): Promise<Rows> {
  const pairs = stage.rows.columns.flatMap((flowColumn) => {
    const own = loaded.columns.find(({ name }) => sameName(flowNameOf(target, name), flowColumn.name));
    return own ? [{ flowColumn, own }] : [];
  });
  if (pairs.length === 0) return { ...loaded, columns: [] };
  const names = pairs.map(({ flowColumn }) => flowColumn.name);
  const rows = picked(
    loaded,
    pairs.map(({ own }) => own),
    names,
  );
  const columns = await job.columns(rows.query, names, { ...stage.source?.hints, types: undefined });
  // A database's numbers and dates have a spelling of their own.
  return {
    ...rows,
    columns: columns.map((own, i) =>
      rows.columns[i]?.isDeclared ? rows.columns[i] : readLike(pairs[i]?.flowColumn ?? own, own),
    ),
  };
}

/** Says why a rule that works on the flow's rows does not on the target's. */
export async function onTargetRows<T>(target: TargetNode, remedy: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const missing = error instanceof SluiceError && error.problem.missingColumn;
    if (!missing || error.problem.field === 'references') throw error;
    throw new SluiceError({
      cause: `It checks the rows in ${target.name}, which has no column "${missing.name}".`,
      remedy,
    });
  }
}
