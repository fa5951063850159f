import { sql } from '../database/sql';
import type { StoredFile } from '../files/disk';
import type { OutputTable } from '../files/table';
import { writeTable } from '../files/write';
import type { Flow } from '../flow/flow';
import { checkedFlow } from '../flow/flow-file';
import type { Job } from '../run/job';
import { type Outcome, runFlow } from '../run/run';
import type { RunFiles } from '../run/stage';
import { Workbench } from '../run/workbench';
import type { Outside } from '../services/outside';
import { testHost } from './host';

type Draft = Record<string, unknown> & { name: string; kind: string };
type Cells = Record<string, string>;

export const csv = (...lines: string[]): string => `${lines.join('\n')}\n`;

/** A flow in which each node follows the one before it, unless it is a source or says otherwise. */
export function flowOf(...nodes: Draft[]): Flow {
  const wired = nodes.map((node, i) => (node.kind === 'source' ? node : { from: nodes[i - 1]?.name, ...node }));
  return checkedFlow({ version: 1, name: 'Test', nodes: wired }, 'test.json');
}

export const IN = { name: 'IN', kind: 'source', file: 'in.csv' };
export const OUT = { name: 'OUT', kind: 'target' };

interface Result extends Outcome {
  tables: Record<string, Cells[]>;
  /** OUT's rows, each as its cells with commas between. */
  loaded?: string[];
  /** OUT's errors, each as "row rule". */
  errors: string[];
}

export async function cellsOf({ query, columns }: OutputTable, job: Job): Promise<Cells[]> {
  const rows = await job.db.rows<Cells>(
    sql`SELECT ${sql.join(columns.map(({ cell }, i) => sql`coalesce(${cell}, '') AS ${sql.id(`v${i}`)}`))} FROM (${query})`,
  );
  return rows.map((row) => Object.fromEntries(columns.map(({ name }, i) => [name, row[`v${i}`] ?? ''])));
}

interface Folder {
  run: (flow: Flow, sources: Record<string, string>) => Promise<Result>;
  /** Changes a stored table's text, as a user would in an editor. */
  edit: (table: string, change: (text: string) => string) => Promise<void>;
}

interface FlowHost {
  workbench: Workbench;
  filesOf: (sources: Record<string, string>) => RunFiles;
  /** Runs that share their earlier tables. */
  folder: (outside?: Outside) => Folder;
  /** A run with no earlier tables, on `in.csv` and other files. */
  run: (flow: Flow, input: string, others?: Record<string, string>) => Promise<Result>;
}

/** Runs flows on native DuckDB. Call it at a test file's top level. */
export async function flowHost(): Promise<FlowHost> {
  const host = await testHost();
  const workbench = new Workbench(host.engine, host.disk);
  const filesOf = (sources: Record<string, string>, stored = new Map<string, StoredFile>()): RunFiles => {
    const written = new Map(Object.entries(sources).map(([name, text]) => [name, host.file(name, text)]));
    return {
      source: ({ file = '' }) => written.get(file) as Promise<StoredFile>,
      earlier: async (name) => stored.get(name),
    };
  };

  function folder(outside?: Outside): Folder {
    const stored = new Map<string, StoredFile>();
    let session = 0;
    return {
      run: (flow, sources) =>
        workbench.job('run', {}, async (job) => {
          const outcome = await runFlow(flow, filesOf(sources, stored), ++session, job, outside);
          const tables: Result['tables'] = {};
          for (const { name, role, table } of outcome.outputs) {
            tables[name] = await cellsOf(table, job);
            stored.set(
              name,
              await writeTable(table, `${name}.csv`, { format: 'csv', forSpreadsheet: role !== 'target' }, job.host),
            );
          }
          const errors = (tables.E$_OUT ?? []).map((error) => `${error.ODI_ROW_ID} ${error.ODI_CONS_NAME}`);
          return { ...outcome, tables, errors, loaded: tables.OUT?.map((row) => Object.values(row).join(',')) };
        }),
      async edit(table, change) {
        const file = stored.get(table) as StoredFile;
        stored.set(table, await host.file(file.name, change(new TextDecoder().decode(await file.read(0, file.size)))));
      },
    };
  }
  return {
    workbench,
    filesOf,
    folder,
    run: (flow, input, others) => folder().run(flow, { 'in.csv': input, ...others }),
  };
}
