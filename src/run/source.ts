import { sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { isNull } from '../expression/cells';
import type { Violations } from '../nodes/rows';
import type { SourceNode } from '../nodes/source';
import type { Job } from './job';
import type { ColumnDescription, SourceDescription } from './results';
import type { RunFiles, Stage } from './stage';

export async function readSource(node: SourceNode, files: RunFiles, job: Job): Promise<Stage> {
  const { decimalMark, nullMarkers, ...reading } = node.read ?? {};
  const loaded = await locate({ field: 'file' }, async () => job.load(await files.source(node), reading));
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
  return {
    rows,
    violations: [damaged],
    account: { read, recycled: 0, added: 0, rejected: unreadable, filtered: 0, superseded: 0 },
    unknown: {},
    stops: [],
    source: { loaded, rows, hints },
  };
}

export async function describeSource(node: SourceNode, files: RunFiles, job: Job): Promise<SourceDescription> {
  const { rows, source } = await locate({ node: node.name }, () => readSource(node, files, job));
  const counts = rows.columns.map((column) => sql`count(*) FILTER (NOT (${isNull(column)}))::DOUBLE AS ${column.cell}`);
  const filled = Object.values(
    await job.row<Record<string, number>>(sql`SELECT ${sql.join(counts)} FROM (${rows.query})`),
  );
  const columns = rows.columns.map(async (column, i): Promise<ColumnDescription> => {
    const type = await column.type();
    const decimalMark = type.kind === 'number' && !type.doubt ? await column.decimalMark() : undefined;
    return { name: column.name, type, decimalMark, filled: filled[i] ?? 0 };
  });
  return { facts: source.loaded.facts, columns: await Promise.all(columns) };
}
