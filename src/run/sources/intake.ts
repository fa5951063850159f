// The rows that a target's sources deliver, as its ledger knows them.
import { sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import { wireOf } from '../../nodes/answers';
import type { FlowNode } from '../../nodes/kind';
import { areSeveral, filePlace, RECYCLED, translated } from '../../nodes/origins';
import { gathers } from '../../nodes/registry';
import { cellAt, type Rows } from '../../nodes/rows';
import { asPartOf, originsOf, unitedNames } from '../../nodes/stacking';
import { SOURCE_COLUMN } from '../error-table/error-table';
import { restarted, type SourceStage } from '../evaluation/stage';
import type { ColumnHints, Job } from '../jobs/job';

export interface Intake {
  /** With their cells as delivered, under the names and the numbers that they have at the target. */
  rows: Rows;
  hints: ColumnHints;
  /** The `n` of the first recycled row. */
  firstRecycled: number;
  /** Set where the path has a combine. The first column of `rows` then names each row's source. */
  sources?: string[];
  /** Of rows like `rows`, those that belong to one source, as that source would give them. */
  shareOf(source: FlowNode, all: Rows): Promise<Rows>;
}

/** `stages` has the start of the path at each of the target's sources. */
export async function intakeOf(
  target: FlowNode,
  stages: ReadonlyMap<FlowNode, SourceStage>,
  graph: Graph,
  job: Job,
): Promise<Intake> {
  const parts = [...stages].map(([node, stage]) => {
    const nameAt = graph.nameAt(node, target);
    return { node, label: node.name, ...stage, names: stage.rows.columns.map(({ name }) => nameAt(name)) };
  });
  const origins = originsOf(parts);
  const [{ rows, source }] = parts as [(typeof parts)[number]];
  const firstRecycled = areSeveral(origins) ? RECYCLED + 2 : source.loaded.facts.lastRow + 1;
  if (!graph.path(target).some(gathers))
    return { rows, hints: source.hints, firstRecycled, shareOf: async (_, all) => all };

  const names = [SOURCE_COLUMN, ...unitedNames(parts.flatMap((part) => part.names))];
  const places = new Map(names.map((name, place) => [nameKey(name), place]));
  const aligned = parts.map((part) => {
    const cells = names.map((_, place) => (place === 0 ? sql`${part.label}` : sql`NULL::VARCHAR`));
    for (const [i, name] of part.names.entries()) cells[places.get(nameKey(name)) ?? 0] = cellAt(i);
    return asPartOf(origins, part.rows, cells);
  });
  const { query, keyLimit } = await job.concatenated(aligned, false);
  const count = parts.reduce((sum, part) => sum + part.rows.count, 0);

  async function shareOf(node: FlowNode, all: Rows): Promise<Rows> {
    const own = parts.find((part) => part.node === node) as (typeof parts)[number];
    const cells = own.names.map((name) => cellAt(places.get(nameKey(name)) ?? 0));
    // A row that waited before the flow had a combine has no source's name.
    const mine = sql`SELECT * REPLACE (${translated(origins, own.rows.origins ?? [])} AS n) FROM (${all.query}) WHERE coalesce(c0, ${parts[0]?.label ?? ''}) = ${node.name}`;
    const shared = sql`SELECT ${wireOf(cells)} FROM (${mine})`;
    const headers = own.rows.columns.map(({ name }) => name);
    return {
      ...own.rows,
      query: shared,
      columns: await job.columns(shared, headers, own.source.hints),
      count: await job.count(shared),
      keyLimit: all.keyLimit,
    };
  }
  const columns = await job.columns(query, names);
  return {
    rows: { query, keyLimit, count, origins, columns },
    hints: {},
    firstRecycled,
    sources: parts.map(({ label }) => label),
    shareOf,
  };
}

/** A source's start without the rows of these files. */
export async function withoutFiles(stage: SourceStage, names: readonly string[], job: Job): Promise<SourceStage> {
  const { files } = stage.source;
  const places = files.flatMap(({ name }, place) => (names.includes(name) ? place : []));
  if (places.length === 0) return stage;
  const isSkipped = sql`${filePlace()} IN (SELECT unnest([${sql.join(places)}]))`;
  const rows = await job.without(stage.rows, sql`SELECT k FROM (${stage.rows.query}) WHERE ${isSkipped}`);
  const rejected = files.reduce(
    (sum, { name, loaded }) => sum + (names.includes(name) ? 0 : loaded.facts.unreadable),
    0,
  );
  const violations = stage.violations.map((found) => ({
    ...found,
    query: sql`FROM (${found.query}) WHERE NOT ${isSkipped}`,
    count: rejected,
  }));
  return { ...restarted(stage, rows, { read: rows.count + rejected, rejected }), violations };
}
