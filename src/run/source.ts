import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { isNull } from '../expression/cells';
import { describeColumns } from '../expression/column-types';
import { type Rows, unionAll, type Violations } from '../nodes/rows';
import type { SourceNode } from '../nodes/source';
import type { Job } from './job';
import type { ColumnDescription, SourceDescription } from './results';
import { type RunFiles, type SourceStage, stageOf } from './stage';

export async function readSource(node: SourceNode, files: RunFiles, job: Job): Promise<SourceStage> {
  const { decimalMark, nullMarkers, ...reading } = node.read ?? {};
  const loaded = await locate({ field: 'file' }, () => job.open(node, files, reading));
  const { layout, headers, read, unreadable } = loaded.facts;
  const hints = {
    types: node.types,
    nullMarkers,
    decimalMark: decimalMark ?? layout.decimalMark,
    delimiter: layout.delimiter,
  };
  const columns = await locate({ field: 'types' }, () => job.columns(loaded.rows, headers, hints));
  const damaged: Violations = {
    node: node.name,
    type: 'F',
    constraintType: 'RD',
    requirement: 'A record must be readable',
    query: loaded.unreadableRows,
    count: unreadable,
    marked: [],
  };
  const rows = { query: loaded.rows, columns, count: read - unreadable, keyLimit: loaded.keyLimit };
  const start = stageOf(rows);
  const account = { ...start.account, read, rejected: unreadable };
  return { ...start, violations: [damaged], account, source: { loaded, rows, hints } };
}

/** Typing every column of a large file takes as long as a run, so a first description looks at about this many rows. */
const SAMPLE_ROWS = 10_000;
const SAMPLE_PARTS = 10;

/** Stretches of rows, evenly apart. The database finds them without reading the rest. */
function sampleOf({ query, keyLimit }: Rows): Sql {
  const starts = Array.from({ length: SAMPLE_PARTS }, (_, part) => Math.floor((keyLimit * part) / SAMPLE_PARTS));
  return unionAll(
    starts.map((start) => sql`FROM (${query}) WHERE k >= ${start} AND k < ${start + SAMPLE_ROWS / SAMPLE_PARTS}`),
  );
}

export async function describeSource(
  node: SourceNode,
  files: RunFiles,
  job: Job,
  maySample = false,
): Promise<SourceDescription> {
  const { loaded, rows, hints } = (await locate({ node: node.name }, () => readSource(node, files, job))).source;
  const isSampled = maySample && rows.count >= 2 * SAMPLE_ROWS;
  const query = isSampled ? sql`FROM ${await job.table(sampleOf(rows))}` : rows.query;
  const described = await job.cached(`description ${JSON.stringify(hints)} ${query.text}`, async () => {
    // Columns of its own, so that its queries end with this job.
    const columns = describeColumns({ db: () => job.db, rows: query, headers: loaded.facts.headers, ...hints });
    const counts = columns.map((column) => sql`count(*) FILTER (NOT (${isNull(column)}))::DOUBLE AS ${column.cell}`);
    const filled = Object.values(
      await job.row<Record<string, number>>(sql`SELECT ${sql.join(counts)} FROM (${query})`),
    );
    const scale = isSampled ? rows.count / (await job.count(query)) : 1;
    const descriptions = columns.map(async (column, i): Promise<ColumnDescription> => {
      const type = await column.type();
      const decimalMark = type.kind === 'number' && !type.doubt ? await column.decimalMark() : undefined;
      // A row outside the sample may settle a doubt, so the user is not asked yet.
      return {
        name: column.name,
        type: isSampled ? { ...type, doubt: undefined } : type,
        decimalMark,
        filled: Math.round((filled[i] ?? 0) * scale),
      };
    });
    return { value: await Promise.all(descriptions) };
  });
  return { facts: loaded.facts, columns: described, isSampled };
}
