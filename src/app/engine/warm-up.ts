import { previewFile } from '../../files/read';
import { writeTable } from '../../files/write';
import { FLOW_VERSION, type Flow } from '../../flow/flow';
import type { SourceNode } from '../../nodes/source';
import { Listing } from '../../run/inspection/browse';
import type { Job } from '../../run/jobs/job';
import { evaluateFlow } from '../../run/outcome';
import { describeSource } from '../../run/sources/source';
import type { RunFiles } from '../../run/evaluation/run-files';
import { writeOutputs } from '../../run/loading/writing';
import { disk } from './host';

const CSV = `id,name,amount,born,seen,boss
1,Ann,12.5,1990-01-31,19900131,1
2,"Ek, Bo",-3,1985-12-01,19851201,1
2,,n/a,1970-06-15,19700615,9
`;

const SOURCE: SourceNode = { name: 'source', kind: 'source', file: 'warm-up.csv' };

const STEPS = [
  { kind: 'not-null', columns: ['name'] },
  { kind: 'unique-key', columns: ['id'] },
  { kind: 'pattern', column: 'name', pattern: '[A-Z][a-z]+' },
  { kind: 'range', column: 'amount', min: 0 },
  { kind: 'condition', where: "id < 2 OR name IN ('Ann', 'Bo')" },
  { kind: 'foreign-key', columns: ['boss'], references: { node: SOURCE.name, columns: ['id'] } },
  { kind: 'target' },
];

const FLOW: Flow = {
  version: FLOW_VERSION,
  name: 'Warm-up',
  nodes: [SOURCE, ...STEPS.map((step, i) => ({ ...step, name: `N${i}`, from: i === 0 ? SOURCE.name : `N${i - 1}` }))],
};

/**
 * Runs a tiny flow, and stores nothing of it. A browser compiles each function of DuckDB only when it is first called,
 * which would add a second to the user's first run.
 */
export async function warmUp(job: Job): Promise<void> {
  const file = (await disk).open(new Blob([CSV]), 'warm-up.csv', 'warm-up');
  const files: RunFiles = { source: async () => file };
  await previewFile(file, {}, job.host);
  await describeSource(SOURCE, files, job);
  const { outputs } = await evaluateFlow(FLOW, files, 1, job);
  await writeOutputs(outputs, 'csv', job, async ({ name, table }, options) => {
    await job.host.disk.remove(await writeTable(table, name, options, job.host));
    await (await Listing.of(table, {}, job)).page(0, 1);
  });
}
