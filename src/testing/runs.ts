import { mkdtempSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { explained } from '../api/system-errors';
import { connectWith } from '../connectors/connect.node';
import type { Connect } from '../connectors/link';
import { sql } from '../database/sql';
import type { StoredFile } from '../files/disk';
import { isMatch, namesFor } from '../files/patterns';
import type { OutputTable } from '../files/table';
import type { Flow } from '../flow/flow';
import { checkedFlow } from '../flow/flow-file';
import type { RunFiles } from '../run/evaluation/run-files';
import type { Job } from '../run/jobs/job';
import { JobRunner } from '../run/jobs/job-runner';
import type { Outcome } from '../run/outcome';
import { runFlow, type RunRequest } from '../run/run';
import type { LastLoad } from '../run/workspace/last-load';
import { undoLoad } from '../run/workspace/undo';
import type { Gateway } from '../services/gateway';
import { OutputFolder } from '../workspace/output-folder.node';
import { testHost } from './host';

type Draft = Record<string, unknown> & { name: string; kind: string };
type Cells = Record<string, string>;

export const csv = (...lines: string[]): string => `${lines.join('\n')}\n`;

/** A flow in which each node follows the one before it, unless it is a source or says otherwise. */
export function flowOf(...nodes: Draft[]): Flow {
  const wired = nodes.map((node, i) =>
    ['source', 'table'].includes(node.kind) ? node : { from: nodes[i - 1]?.name, ...node },
  );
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

type Sources = Record<string, string>;

interface Folder {
  path: string;
  run: (flow: Flow, sources: Sources, options?: Partial<RunRequest>) => Promise<Result & { notes: string[] }>;
  undo: () => Promise<LastLoad>;
  /** Changes a stored table's text, as a user would in an editor. */
  edit: (table: string, change: (text: string) => string) => Promise<void>;
}

interface FlowHost {
  jobRunner: JobRunner;
  filesOf: (sources: Sources) => RunFiles;
  /** Runs into one output folder. */
  folder: (gateway?: Gateway, connect?: Connect) => Folder;
  /** A run with no earlier tables, on `in.csv` and other files. */
  run: (flow: Flow, input: string, others?: Sources) => Promise<Result>;
}

/** DuckDB loses the rows' order in a join, and makes one of a subquery. Every flow that a test runs is checked for that. */
async function assertNoJoinOnWires({ evaluation }: Outcome): Promise<void> {
  for (const node of new Set(evaluation.graph.targets.flatMap((target) => evaluation.graph.path(target)))) {
    const code = (await evaluation.stage(node)).rows.query.text.replaceAll(/'(?:[^']|'')*'|"(?:[^"]|"")*"/g, "''");
    if (/\bJOIN\b|\b(IN|EXISTS) \(\s*(SELECT|FROM)\b/.test(code))
      throw new Error(`${node.name} has a join on its wire`);
  }
}

async function resultOf(outcome: Outcome): Promise<Result> {
  await assertNoJoinOnWires(outcome);
  const tables: Result['tables'] = {};
  for (const { name, table } of outcome.outputs) tables[name] = await cellsOf(table, outcome.evaluation.job);
  const errors = (tables.E$_OUT ?? []).map(
    (error) => `${error.ODI_SOURCE ? `${error.ODI_SOURCE}:` : ''}${error.ODI_ROW_ID} ${error.ODI_CONS_NAME}`,
  );
  return { ...outcome, tables, errors, loaded: tables.OUT?.map((row) => Object.values(row).join(',')) };
}

/** Runs flows on native DuckDB. Call it at a test file's top level. */
export async function flowHost(): Promise<FlowHost> {
  const host = await testHost();
  const jobRunner = new JobRunner(host.engine, host.disk);
  const filesOf = (sources: Sources): RunFiles => {
    const written = new Map(Object.entries(sources).map(([name, text]) => [name, host.file(name, text)]));
    return {
      source: ({ file = '' }) => written.get(file) as Promise<StoredFile>,
      names: ({ files = [] }) =>
        namesFor(files, (pattern) => [...written.keys()].filter((name) => isMatch(name, pattern))),
    };
  };

  function folder(gateway?: Gateway, connect = connectWith({})): Folder {
    const path = mkdtempSync(join(host.folder, 'out-'));
    return {
      path,
      async run(flow, sources, options) {
        const notes: string[] = [];
        const onNote = (note: string): void => void notes.push(note);
        const { outcome } = await OutputFolder.hold(path, { onNote }, (workspace) =>
          runFlow(
            { flow, flowId: flow.name, ...filesOf(sources), ...options },
            {
              workspace,
              onNote,
              explained,
              connect,
              lend: (_, work) => jobRunner.job('run', {}, (job) => work(job, gateway)),
            },
          ),
        );
        return { ...(await resultOf(outcome)), notes };
      },
      undo: () => OutputFolder.hold(path, {}, undoLoad),
      async edit(table, change) {
        const file = join(path, `${table}.csv`);
        await writeFile(file, change(new TextDecoder().decode(await readFile(file))));
      },
    };
  }
  return {
    jobRunner,
    filesOf,
    folder,
    run: (flow, input, others) => folder().run(flow, { 'in.csv': input, ...others }),
  };
}
