import { locate } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { TemplateValues } from '../../http/values';
import type { Contacts } from '../../nodes/calling';
import { callsOut, stepKindOf } from '../../nodes/registry';
import type { Gateway } from '../../services/gateway';
import type { Job } from '../jobs/job';
import { publisherOf } from '../publishing/publishing';
import { Evaluation } from './evaluation';
import type { RunFiles } from './run-files';
import { staticErrors } from './static-control';

/** Evaluates a flow to its end with every call held back, so that whatever can be refused is refused before any is made. */
export async function rehearse(graph: Graph, files: RunFiles, job: Job, gateway: Gateway): Promise<Evaluation> {
  const rehearsal = new Evaluation(graph, files, job, undefined, { gateway, mayCall: false });
  for (const node of graph.flow.nodes) if (graph.publishes(node)) await publisherOf(node, gateway);
  for (const target of graph.targets) {
    await rehearsal.load(target);
    await staticErrors(target, rehearsal);
  }
  return rehearsal;
}

/**
 * The evaluation of a run. A flow that calls out is rehearsed first; what that works out costs nothing the second time.
 * `guard` may refuse the run for what its rows show, before any call.
 */
export async function runEvaluation(
  flow: Flow,
  files: RunFiles,
  job: Job,
  { gateway, guard }: { gateway?: Gateway; guard?: (evaluation: Evaluation) => Promise<void> },
): Promise<Evaluation> {
  const graph = new Graph(flow);
  const calls = gateway && flow.nodes.some(callsOut) ? { gateway, mayCall: true } : undefined;
  const first = calls ? await rehearse(graph, files, job, calls.gateway) : new Evaluation(graph, files, job);
  await guard?.(first);
  return calls ? new Evaluation(graph, files, job, undefined, calls) : first;
}

/** The hosts, proxies included, and the scripts that a run would use. It refuses an address that it cannot work out. */
export async function contactsOf(flow: Flow, values: TemplateValues): Promise<Contacts> {
  const found: Partial<Contacts>[] = [];
  for (const node of flow.nodes)
    found.push(
      await locate({ node: node.name }, () => stepKindOf(node)?.contacts?.(node, flow.services ?? [], values) ?? {}),
    );
  const all = (key: keyof Contacts): string[] => [...new Set(found.flatMap((contacts) => contacts[key] ?? []))];
  return { hosts: all('hosts'), scripts: all('scripts') };
}
