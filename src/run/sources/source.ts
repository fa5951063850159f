import { type Sql, sql } from '../../database/sql';
import { locate } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import { isNull } from '../../expression/cells';
import { describeColumns } from '../../expression/column-types';
import { survey } from '../../expression/inference/survey';
import type { FileFacts } from '../../files/table';
import { cellsOf } from '../../nodes/keys';
import { type Rows, unionAll, type Violations } from '../../nodes/rows';
import { originNameOf, type SourceNode } from '../../nodes/source';
import type { ReadFile, RunFiles } from '../evaluation/run-files';
import { type SourceStage, stageOf } from '../evaluation/stage';
import type { ColumnHints, Job } from '../jobs/job';
import type { ColumnDescription, SourceDescription } from '../results';
import { asOneTable, assertSameColumns } from './file-set';

type Known = Pick<FileFacts, 'layout' | 'headers' | 'decimalColumns'>;

const hintsOf = ({ types, read, connection }: SourceNode, { layout, decimalColumns }: Known): ColumnHints => ({
  types,
  nullMarkers: read?.nullMarkers,
  // A database's numbers have a point, however few their digits.
  decimalMark: read?.decimalMark ?? (connection ? '.' : undefined),
  decimalColumns,
  delimiter: layout.delimiter,
});

const SMALL_FILE_ROWS = 10_000;

async function readFile(node: SourceNode, name: string, files: RunFiles, job: Job): Promise<ReadFile> {
  const { nullMarkers: _, ...reading } = node.read ?? {};
  const loaded = await locate({ field: 'file' }, () => job.open({ ...node, file: name }, files, reading));
  const { headers, read, unreadable } = loaded.facts;
  const isOneOfMany = node.files !== undefined && read < SMALL_FILE_ROWS;
  const columns = await locate({ field: 'types' }, () =>
    job.columns(loaded.rows, headers, { ...hintsOf(node, loaded.facts), commaFree: loaded.commaFree, isOneOfMany }),
  );
  const origins = [{ source: node.name, file: name, isOfSet: node.files !== undefined }];
  return {
    name,
    loaded,
    rows: { query: loaded.rows, columns, count: read - unreadable, keyLimit: loaded.keyLimit, origins },
  };
}

export async function readSource(node: SourceNode, files: RunFiles, job: Job): Promise<SourceStage> {
  const names = node.files?.length
    ? await locate({ field: 'file' }, () => files.names?.(node) ?? node.files ?? [])
    : [originNameOf(node)];
  const all: ReadFile[] = [];
  for (const [i, name] of names.entries()) {
    if (names.length > 1)
      job.trace.startPart(i, names.length, `${formatCount(i + 1)} of ${counted(names.length, 'file')}`);
    const file = await readFile(node, name, files, job);
    await locate({ field: 'file' }, () => assertSameColumns(all[0] ?? file, file));
    all.push(file);
  }
  const fileColumn = node.fileColumn?.trim();
  const { loaded, rows } =
    node.files?.length || fileColumn
      ? await locate({ field: 'file' }, () => asOneTable(all, fileColumn, job))
      : (all[0] as ReadFile);
  const { read, unreadable } = loaded.facts;
  const damaged: Violations = {
    node: node.name,
    type: 'F',
    constraintType: 'RD',
    requirement: 'A record must be readable',
    query: loaded.unreadableRows,
    count: unreadable,
    marked: [],
  };
  const source = { loaded, rows, hints: hintsOf(node, loaded.facts), files: all };
  return { ...stageOf(node.name, rows, { read, rejected: unreadable }), violations: [damaged], source };
}

/** Typing every column of a large file takes as long as a run, so a first description looks at about this many cells. */
const SAMPLE_CELLS = 100_000;
const [SAMPLE_PARTS, LEAST_PART_ROWS, MOST_PART_ROWS] = [10, 50, 1000];

/** Stretches of rows, evenly apart, which the database finds without reading the rest. A small table needs no sample. */
function sampleOf({ query, columns, count, keyLimit }: Rows): Sql | undefined {
  const fitting = Math.floor(SAMPLE_CELLS / SAMPLE_PARTS / columns.length);
  const length = Math.max(LEAST_PART_ROWS, Math.min(MOST_PART_ROWS, fitting));
  if (count < 2 * SAMPLE_PARTS * length) return undefined;
  const starts = Array.from({ length: SAMPLE_PARTS }, (_, part) => Math.floor((keyLimit * part) / SAMPLE_PARTS));
  return unionAll(starts.map((start) => sql`FROM (${query}) WHERE k >= ${start} AND k < ${start + length}`));
}

export async function describeSource(
  node: SourceNode,
  files: RunFiles,
  job: Job,
  maySample = false,
): Promise<SourceDescription> {
  const { loaded, rows, hints } = (await locate({ node: node.name }, () => readSource(node, files, job))).source;
  const sample = maySample ? sampleOf(rows) : undefined;
  const isSampled = sample !== undefined;
  const query = sample ? sql`FROM ${await job.table(sample)}` : rows.query;
  const described = await job.cached(`description ${JSON.stringify(hints)} ${query.text}`, async () => {
    // Columns of its own, so that its queries end with this job.
    const own = describeColumns({ db: () => job.db, rows: query, headers: loaded.facts.headers, ...hints });
    // Several files have been typed already, each in its own way.
    const columns = loaded.facts.files && !sample ? rows.columns : own;
    const isEmpty = isNull({ cell: sql`v`, nullMarkers: columns[0]?.nullMarkers ?? [] });
    const filledIn = survey<{ filled: number }>(
      { db: () => job.db, rows: query, cells: cellsOf(columns) },
      (cells) => sql`SELECT i, count(*)::DOUBLE AS filled FROM ${cells} WHERE NOT ${isEmpty} GROUP BY i`,
    );
    const filled = await Promise.all(columns.map(async (_, i) => (await filledIn(i))[0]?.filled));
    const scale = isSampled ? rows.count / Math.max(1, await job.count(query)) : 1;
    const descriptions = columns.map(async (column, i): Promise<ColumnDescription> => {
      const type = await column.type();
      const decimalMark = type.kind === 'number' && !type.doubt ? (await column.numberStyle()).mark : undefined;
      // A row outside the sample may settle a doubt, so the user is not asked yet.
      return {
        name: column.name,
        type: isSampled ? { ...type, doubt: undefined } : type,
        decimalMark,
        unit: type.kind === 'number' ? (await column.numberStyle('.')).unit : undefined,
        filled: Math.round((filled[i] ?? 0) * scale),
      };
    });
    return { value: await Promise.all(descriptions) };
  });
  return { facts: loaded.facts, columns: described, isSampled };
}
