import { realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { isInside } from '../api/flow-input';
import { counted } from '../errors/wording';
import { addNode, freshName } from '../flow/edits';
import { emptyFlow, type Flow } from '../flow/flow';
import { printFlow } from '../flow/flow-file';
import { newName } from '../flow/naming';
import type { FlowNode } from '../nodes/kind';
import { target } from '../nodes/target';
import { ranked } from '../profile/ranking';
import { findRelationships } from '../profile/relationships';
import { foreignKeyFor, suggestRules } from '../profile/suggest';
import type { Profiled } from '../profile/table';
import type { Suggestion } from '../profile/types';
import type { RunFiles } from '../run/evaluation/run-files';
import { draftEvaluation } from '../run/inspection/analyse';
import type { Job } from '../run/jobs/job';
import { type ProfiledFile, profileFiles } from './data-files';
import { note, temporaryJob } from './terminal';

/** Of the progress bar. */
const PROFILING_SHARE = 0.5;

/** The flow is most likely saved where the command ran, and it may read nothing outside its own folder. */
function sourceFor({ file, sheet, profile }: ProfiledFile, flow: Flow): FlowNode {
  const name = freshName(flow, profile.name.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '_'));
  const isNear = [file.path, realpathSync(file.path)].every((path) => isInside(process.cwd(), path));
  if (!isNear)
    note(
      `${file.path} is outside this folder. Save the flow beside it, or run the flow with --input ${name}=${file.path}.`,
    );
  const path = isNear ? relative('.', file.path).replaceAll(sep, '/') : file.name;
  return { name, kind: 'source', file: path, ...(sheet !== undefined && { read: { sheet } }) };
}

function noteAmbiguities({ profile }: Profiled): void {
  for (const { name, type } of profile.columns) {
    if (!type.doubt) continue;
    const [ambiguity, setting] =
      type.kind === 'date' ? ['Day-first or month-first', 'types'] : ['The decimal mark', 'decimalMark'];
    note(
      `${profile.name}.${name}: ${ambiguity} is in doubt, so no rule relies on it. Settle it with ${setting} in the source.`,
    );
  }
}

function withPath(start: Flow, source: FlowNode, suggestions: Suggestion[]): Flow {
  let [flow, from] = [start, source.name];
  for (const { node, words, reason, rejects } of suggestions) {
    const name = freshName(flow, node.name);
    note(
      `${name}: ${words}. ${reason}. ${node.severity === 'warn' ? 'Warns of' : 'Rejects'} ${counted(rejects, 'row')}.`,
    );
    [flow, from] = [addNode(flow, { ...node, name, from }), name];
  }
  return addNode(flow, { name: newName(flow, target, from), kind: 'target', from });
}

async function flowFor(tables: ProfiledFile[], job: Job): Promise<Flow> {
  let flow = emptyFlow(tables.map(({ profile }) => profile.name).join(', '));
  for (const table of tables) flow = addNode(flow, sourceFor(table, flow));
  const sources = flow.nodes;
  const sourceOf = (table: Profiled): FlowNode => sources[tables.findIndex((other) => other === table)] as FlowNode;
  const files: RunFiles = {
    source: async (node) => (tables[sources.findIndex(({ name }) => name === node.name)] as ProfiledFile).file,
  };
  const evaluation = draftEvaluation(flow, files, job);
  const links = await findRelationships(tables, job);
  for (const table of tables) {
    noteAmbiguities(table);
    const own = links.filter(({ child }) => child.table === table);
    const keys: Suggestion[] = [];
    for (const link of own) {
      const key = await foreignKeyFor(link, sourceOf(table), sourceOf(link.parent.table), evaluation);
      if (key) keys.push(key);
    }
    // The other table says which values are allowed, and may allow more tomorrow.
    const isReplaced = ({ node, column }: Suggestion): boolean =>
      !node.columns && !node.by && keys.some((key) => key.column === column);
    const step = { label: `Try rules on ${table.profile.name}` };
    const rules = await job.trace.step(step, (1 - PROFILING_SHARE) / tables.length, () =>
      suggestRules(table.profile.columns, sourceOf(table), evaluation),
    );
    flow = withPath(flow, sourceOf(table), ranked([...rules.filter((rule) => !isReplaced(rule)), ...keys]));
  }
  return flow;
}

export async function suggest(paths: string[], maxCells: number): Promise<void> {
  const flow = await temporaryJob(async (job) =>
    flowFor(await profileFiles(paths, maxCells, job, { share: PROFILING_SHARE }), job),
  );
  process.stdout.write(printFlow(flow));
}
