import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import type { DecimalMark } from '../../expression/column';
import { type FileFacts, hasEmptyRows, type LoadedFile, type OutputTable, type ReadOptions } from '../../files/table';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { cellAt, unionAll, type Violations } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import { shareOf } from '../evaluation/error-limit';
import { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import type { RunFiles } from '../evaluation/run-files';
import type { Stage } from '../evaluation/stage';
import { staticErrors } from '../evaluation/static-control';
import type { Job } from '../jobs/job';
import { errorsOf } from '../outcome';
import type { OutputInfo } from '../results';
import { filledRows, PortableJob, tableSource } from './portable-job';

/** A table that later steps read. */
export interface PlanStep {
  /** Its name in their queries. */
  table: Sql;
  label: string;
  node?: string;
  query: Sql;
  /** Its rows get `k`, their place from 0. */
  isNumbered?: boolean;
  /** Set where it reads a source, which is then in place of `query`. */
  source?: {
    node: SourceNode;
    facts: FileFacts;
    /** The decimal mark that the queries take each column to have, unless it is in doubt. */
    marks?: (DecimalMark | undefined)[];
  };
}

/** A flow as queries that hold for any rows with the same columns. */
export interface Plan {
  steps: PlanStep[];
  outputs: (Pick<OutputInfo, 'name' | 'role' | 'node'> & { table: OutputTable })[];
  /** Where the flow can stop a load: a table with a `message` for each reason why no target may change. */
  stops?: Sql;
}

/** The variable in which a script keeps the time at which it began. */
export const BEGAN = 'sluice_began';

type Open = (source: SourceNode, options: ReadOptions) => Promise<LoadedFile>;

/** Notes each table that a flow stores. They are made from the rows at hand too, since those decide the columns' types. */
class Planner extends PortableJob {
  override readonly clock = sql`CAST(getvariable(${BEGAN}) AS TIMESTAMP)`;
  readonly steps: PlanStep[] = [];

  constructor(
    private readonly local: Job,
    private readonly opener: Open,
  ) {
    super(local, local.db);
  }

  async #step(made: Sql, step: Pick<PlanStep, 'query' | 'isNumbered' | 'source'>): Promise<Sql> {
    const table = await this.local.table(made);
    const { label = '', node } = this.trace.current ?? {};
    if (!this.steps.some((other) => other.table.text === table.text)) this.steps.push({ table, label, node, ...step });
    return table;
  }

  override table(query: Sql): Promise<Sql> {
    return this.#step(query, { query });
  }

  numbered(query: Sql): Promise<Sql> {
    return this.#step(sql`SELECT row_number() OVER () - 1 AS k, * FROM (${query})`, { query, isNumbered: true });
  }

  /** Other rows may fail a rule that these pass, so nothing counts as empty. */
  override async row<Row>(query: Sql): Promise<Row> {
    const row = await super.row<Row & { count?: number }>(query);
    return row.count === 0 ? { ...row, count: 1 } : row;
  }

  override async open(node: SourceNode, _: RunFiles, options: ReadOptions): Promise<LoadedFile> {
    const { facts, rows } = await this.opener(node, options);
    const cells = facts.headers.map((_, i) => cellAt(i));
    // The name keeps two sources of one file apart.
    const query = sql`SELECT k, ${sql.join(cells)} FROM (${rows}) WHERE ${node.name} IS NOT NULL`;
    const table = await this.#step(query, { query, isNumbered: true, source: { node, facts } });
    const filled = await this.trace.step(
      { label: hasEmptyRows(facts.layout) ? 'Number the rows' : 'Number the rows, and leave out the empty ones' },
      0,
      () => this.table(filledRows(table, cells, facts.layout)),
    );
    return tableSource(sql`SELECT * FROM ${filled}`, facts.read, facts);
  }
}

const rejecting = ({ violations }: Stage): Violations[] =>
  violations.filter(({ type, count }) => type === 'F' && count > 0);

function pastLimit({ name, maxErrors }: Target, stage: Stage): Sql[] {
  const keys = rejecting(stage).map(({ query }) => sql`SELECT n FROM (${query})`);
  if (maxErrors === undefined || keys.length === 0) return [];
  const limit = String(maxErrors);
  const whole = (number: bigint): Sql => sql`CAST(${String(number)} AS HUGEINT)`;
  const share = limit.endsWith('%') && shareOf(limit);
  const isPast = share
    ? sql`found * ${whole(share.rows)} > ${whole(share.errors)} * (rejected + passed)`
    : sql`found > ${Number(limit)}`;
  return [
    sql`SELECT ${`${name} is past its error limit of ${limit}`} AS message
      FROM (SELECT count(*) AS found, count(DISTINCT n) AS rejected FROM (${unionAll(keys)})),
        (SELECT count(*) AS passed FROM (${stage.rows.query})) WHERE ${isPast}`,
  ];
}

const failedTableChecks = (stage: Stage): Sql[] =>
  rejecting(stage).flatMap(({ constraintType, query }) =>
    constraintType === 'TC' ? sql`SELECT message FROM (${query})` : [],
  );

/** A portable job opens its sources itself, and its targets have no earlier rows. */
export const withoutFiles = (names: RunFiles['names']): RunFiles => ({
  names,
  source: () => Promise.reject(new Error('a portable job reads no file')),
});

/** `open` gives rows like those that the plan is for. */
export async function planOf(flow: Flow, local: Job, names: RunFiles['names'], open: Open): Promise<Plan> {
  await local.db.run(sql`SET VARIABLE ${sql.id(BEGAN)} = ${local.now}`);
  const job = new Planner(local, open);
  const graph = new Graph(flow);
  const evaluation = new Evaluation(graph, withoutFiles(names), job);
  const reasons: Sql[] = [];
  for (const target of graph.targets) {
    const { stage } = await evaluation.load(target);
    reasons.push(...failedTableChecks(stage), ...pastLimit(target, stage));
  }
  const stops =
    reasons.length > 0
      ? await job.trace.step({ label: 'Find reasons to stop the load' }, 0, () => job.table(unionAll(reasons)))
      : undefined;
  const ifLoaded = (found: Violations): Violations =>
    stops ? { ...found, query: sql`SELECT * FROM (${found.query}) WHERE NOT EXISTS (SELECT * FROM ${stops})` } : found;

  const outputs: Plan['outputs'] = [];
  for (const target of graph.targets) {
    const { output } = await errorsOf(target, (await staticErrors(target, evaluation)).map(ifLoaded), 1, evaluation);
    outputs.push(output, {
      name: target.name,
      role: 'target',
      node: target.name,
      table: (await evaluation.load(target)).rows,
    });
  }
  outputs.push(...evaluation.tally.outputs);
  for (const { source } of job.steps) {
    if (!source) continue;
    const { files = [] } = (await evaluation.stage(graph.find(source.node.name) ?? source.node)).source ?? {};
    const columns = files.find(({ name }) => name === source.node.file)?.rows.columns ?? [];
    source.marks = await Promise.all(
      columns.map((column) => column.numberStyle().then(({ mark }) => mark, unlessRefused)),
    );
  }
  return { steps: job.steps, outputs, stops };
}

/** A table's rows under its columns' names. An empty cell is NULL. */
export function namedRows({ query, columns }: OutputTable): Sql {
  const cells = columns.map(({ name, cell }) => sql`nullif(${cell}, '') AS ${sql.id(name)}`);
  return sql`SELECT ${sql.join(cells)} FROM (${query})`;
}
