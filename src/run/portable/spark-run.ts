import { cellOf, hasDecimals } from '../../database/spark/cells';
import { numbering } from '../../database/spark/numbering';
import { quotedName } from '../../database/spark/terms';
import { inSparkSql } from '../../database/spark/translate';
import { type Sql, sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import type { DecimalMark } from '../../expression/column';
import { columnNames } from '../../files/header';
import type { LoadedFile } from '../../files/table';
import type { Flow } from '../../flow/flow';
import { hasRole } from '../../nodes/registry';
import { asCells, cellAt } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import type { TargetNode } from '../../nodes/target';
import type { Job, JobOptions } from '../jobs/job';
import { evaluateFlow, type Outcome } from '../outcome';
import { type Cluster, partsOf } from './cluster';
import { namedRows, planOf, withoutFiles } from './plan';
import { filledRows, PortableJob, type TableFacts, tableSource } from './portable-job';
import { assertPortable, sparkTableName, sparkTablesOf } from './refusals';
import { printed } from './script';

/** The tables or paths of each source. */
type Inputs = Record<string, string | string[]>;

interface Source extends TableFacts {
  /** `SELECT c0, c1, ...`, in Spark's SQL. */
  query: string;
}

const isPath = (input: string): boolean => /\/|\.parquet$/i.test(input);

/** A missing table is a bad argument, and no failure of the cluster. */
function asRefusal(remedy: string): (error: unknown) => never {
  return (error) => {
    const isAbout =
      error instanceof SluiceError &&
      /\[\w*(NOT_FOUND|UNABLE_TO_INFER|ALREADY_EXISTS|REQUIRES_SINGLE|DIRECT_QUERY)|Nested databases/.test(
        error.message,
      );
    throw isAbout
      ? new SluiceError({ cause: error.problem.cause.replace(/\.? (Verify|SQLSTATE).*/, '.'), remedy })
      : error;
  };
}

async function described(input: string, mark: DecimalMark | undefined, cluster: Cluster): Promise<Source> {
  const table = (isPath(input) ? ['parquet', input] : partsOf(input)).map(quotedName).join('.');
  const columns = await cluster
    .ask<{ col_name: string; data_type: string }>(`DESCRIBE QUERY SELECT * FROM ${table}`)
    .catch(asRefusal('Give --input a table of the catalogue, or a path to Parquet that the cluster can read.'));
  const cells = columns.map(({ data_type }, i) => `${cellOf(`s${i}`, data_type, mark)} AS c${i}`);
  const headers = columnNames(
    columns.map(({ col_name }) => col_name),
    columns.length,
  );
  return {
    query: `SELECT ${cells.join(', ')} FROM ${table} AS source (${columns.map((_, i) => `s${i}`).join(', ')})`,
    headers,
    layout: { format: 'parquet' },
    decimalColumns: headers.filter((_, i) => hasDecimals(columns[i]!.data_type)),
  };
}

class SparkJob extends PortableJob {
  constructor(
    local: Job,
    options: JobOptions,
    private readonly cluster: Cluster,
    private readonly sourceOf: (node: SourceNode) => Source,
  ) {
    super(local, cluster.db, options);
  }

  override table(query: Sql): Promise<Sql> {
    return this.cached(`table ${query.text}`, async () => ({
      value: this.cluster.table(await this.cluster.store(query)),
    }));
  }

  numbered(query: Sql): Promise<Sql> {
    return this.#numbered(inSparkSql(query.text));
  }

  async #numbered(query: string): Promise<Sql> {
    const name = this.cluster.scratchName();
    for (const statement of numbering(`${name}_k`, this.cluster.path(name), query)) await this.cluster.ask(statement);
    return sql.id(`${name}_k`);
  }

  /** It is copied first, so that every rule sees the same rows under the same numbers. */
  override async open(node: SourceNode): Promise<LoadedFile> {
    const { query, ...facts } = this.sourceOf(node);
    const cells = facts.headers.map((_, i) => cellAt(i));
    const rows = sql`SELECT * FROM ${await this.table(filledRows(await this.#numbered(query), cells, facts.layout))}`;
    return tableSource(rows, await this.count(rows), facts);
  }
}

/** Refuses what shows without the cluster. */
export function assertFitForSpark(flow: Flow, inputs: Inputs): void {
  assertPortable(flow, 'on Spark');
  sparkTablesOf(flow);
  const { name } = flow.nodes.find((node) => hasRole(node, 'source') && !Object.hasOwn(inputs, node.name)) ?? {};
  if (name === undefined) return;
  const remedy = `Name a table or a path to Parquet with --input ${name}=TABLE.`;
  throw new SluiceError({ node: name, cause: "The cluster cannot read the flow's own file.", remedy });
}

/** The number of this run. It refuses to replace a table that Sluice did not write, or that the run reads. */
async function nextRun(flow: Flow, inputs: Inputs, cluster: Cluster): Promise<number> {
  const existing = await cluster.existing().catch(asRefusal('Give --out a schema that exists.'));
  const current = (await cluster.ask<{ name: string }>('SELECT current_schema() AS name')).map(({ name }) => name);
  const read = Object.values(inputs)
    .flat()
    .filter((input) => !isPath(input))
    .map(partsOf)
    .map((parts) => [...(parts.length === 1 ? current : []), ...parts].map(quotedName).join('.').toLowerCase());
  let last = 0;
  for (const [name, node] of sparkTablesOf(flow)) {
    if (!existing.has(name.toLowerCase())) continue;
    const [run, path] = [await cluster.runOf(name), cluster.path(name).toLowerCase()];
    const isRead = read.some((table) => table.endsWith(path) || path.endsWith(table));
    if (run === undefined || isRead) {
      const cause = `The run would replace the table ${name}, which ${isRead ? 'it also reads' : 'Sluice did not write'}.`;
      throw new SluiceError({ node, cause, remedy: 'Choose another schema with --out, or rename one of the two.' });
    }
    last = Math.max(last, run);
  }
  return last + 1;
}

/** Runs a flow that is fit for Spark. `local` rehearses it on no rows, so that a refusal comes before any job. */
export async function runOnCluster(
  flow: Flow,
  inputs: Inputs,
  cluster: Cluster,
  local: Job,
  options: JobOptions,
): Promise<Pick<Outcome, 'summary' | 'problems'>> {
  const sources = new Map<string, Source>();
  const names = async ({ name }: SourceNode): Promise<string[]> => [inputs[name] ?? []].flat();
  for (const source of flow.nodes.filter((node) => hasRole(node, 'source')) as SourceNode[])
    for (const input of await names(source))
      sources.set(
        `${source.name}\n${source.files ? input : ''}`,
        await locate({ node: source.name }, () => described(input, source.read?.decimalMark, cluster)),
      );
  const sourceOf = ({ name, file, files }: SourceNode): Source =>
    sources.get(`${name}\n${files ? file : ''}`) as Source;
  const plan = await planOf(flow, local, names, async (node) => {
    const facts = sourceOf(node);
    const none = sql`SELECT 0::BIGINT AS k, ${asCells(facts.headers.map(() => sql`NULL::VARCHAR`))} LIMIT 0`;
    return tableSource(none, 0, facts);
  });
  await printed(flow, plan, 'spark');
  const run = await nextRun(flow, inputs, cluster);

  const job = new SparkJob(local, options, cluster, sourceOf);
  const holdsRows = async ({ name }: TargetNode): Promise<boolean> =>
    (await cluster.existing()).has(name.toLowerCase()) &&
    (await cluster.ask(`SELECT 1 FROM ${cluster.path(name)} LIMIT 1`)).length > 0;
  const { summary, problems, outputs } = await evaluateFlow(flow, { ...withoutFiles(names), holdsRows }, run, job);
  const stored = new Map<string, string>();
  for (const { name, role, table } of outputs) {
    const step = { label: `Write ${sparkTableName(name)}` };
    const written = await job.trace.step(step, role === 'target' ? 0.2 : 0, () => cluster.store(namedRows(table), run));
    stored.set(sparkTableName(name), written);
  }
  await cluster.swapIn(stored);
  return { summary, problems };
}
