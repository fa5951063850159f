import { SluiceError } from '../../errors/sluice-error';
import type { OutputTable } from '../../files/table';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { looseEnds, nodeProblems } from '../../flow/problems';
import type { FlowNode } from '../../nodes/kind';
import { originColumns } from '../../nodes/origins';
import { hasRole } from '../../nodes/registry';
import { violationCount } from '../../nodes/rows';
import { Evaluation } from '../evaluation/evaluation';
import type { RunFiles } from '../evaluation/run-files';
import { rejectsTogether } from '../evaluation/steps';
import type { Job } from '../jobs/job';
import { noteEarlierUses } from '../ledger/covered';
import type { Analysis } from '../results';

/** Whether its rejected rows leave only later, at the end of its checkpoint or its row of services. */
function isMidway(graph: Graph, node: FlowNode): boolean {
  const fed = graph.fed(node);
  const all = (test: (member: FlowNode) => boolean): boolean => [node, ...fed].every(test);
  return fed.length > 0 && (all((member) => hasRole(member, 'constraint')) || all(rejectsTogether));
}

/** Evaluates as much of a draft as can be. */
export async function analyse(flow: Flow, files: RunFiles, job: Job): Promise<Analysis> {
  const graph = new Graph(flow);
  const problems = nodeProblems(graph);
  const evaluation = new Evaluation(graph, files, job, problems);
  const accounts: [string, Analysis['accounts'][string]][] = [];
  for (const node of flow.nodes) {
    if (isMidway(graph, node)) continue;
    const stage = await evaluation.tolerate(() => evaluation.stage(node));
    if (!stage || stage.waiting !== undefined || !hasRole(node, 'target')) continue;
    await evaluation.tolerate(() => noteEarlierUses(node, stage, evaluation));
    accounts.push([
      node.name,
      { ...stage.account, passed: stage.rows.count, violations: violationCount(stage.violations) },
    ]);
  }
  const { columns, counts } = evaluation.tally;
  return { problems: [...problems, ...looseEnds(graph)], columns, counts, accounts: Object.fromEntries(accounts) };
}

export function nodeNamed(flow: Flow, name: string): FlowNode {
  const node = flow.nodes.find((candidate) => candidate.name === name);
  if (!node) throw new SluiceError({ cause: `There is no node "${name}".`, remedy: 'Select another.' });
  return node;
}

/** An evaluation that passes over a draft's problems. */
export function draftEvaluation(flow: Flow, files: RunFiles, job: Job): Evaluation {
  const graph = new Graph(flow);
  return new Evaluation(graph, files, job, nodeProblems(graph));
}

/** The rows that leave a node, with their row numbers first. */
export async function rowsLeaving(flow: Flow, name: string, files: RunFiles, job: Job): Promise<OutputTable> {
  const { query, columns, origins } = (await draftEvaluation(flow, files, job).stage(nodeNamed(flow, name))).rows;
  return { query, columns: [...originColumns(origins), ...columns] };
}
