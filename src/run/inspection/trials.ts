import { sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import { textOrNull } from '../../expression/cells';
import type { CallResult } from '../../govern/client';
import { during } from '../../govern/system-parameters';
import { batchesOf } from '../../nodes/answers';
import type { CallNode } from '../../nodes/govern-call';
import type { FlowNode } from '../../nodes/kind';
import type { ServiceTrial } from '../../services/client';
import { namesOf } from '../../services/definition';
import type { Gateway } from '../../services/gateway';
import { isBuiltIn, type Service } from '../../services/lookup';
import { parametersFor, type ServiceUse } from '../../services/settings';
import type { Evaluation } from '../evaluation/evaluation';
import { ruleResults } from '../publishing/publishing';

type Fields = Record<string, string>;

/** Sends a service one row, by input. A built-in has no request to show. */
export async function testService(
  service: Service,
  { inputs = {}, parameters }: Pick<ServiceUse, 'inputs' | 'parameters'>,
  gateway: Gateway,
  signal: AbortSignal,
): Promise<Pick<ServiceTrial, 'rows'> & Partial<ServiceTrial>> {
  const values = parametersFor(service, { parameters });
  if (!isBuiltIn(service)) {
    const { ServiceClient } = await import('../../services/client');
    return (await ServiceClient.open(service, values, gateway, signal)).test(inputs, signal);
  }
  const row = Object.fromEntries(namesOf(service.inputColumns).map((name) => [name, inputs[name] ?? '']));
  return { rows: [(await service.load(values))(row, values)] };
}

/** The first row that would reach a node, by field. After a target, it is the first rule's result. */
export async function firstRow(node: FlowNode, evaluation: Evaluation): Promise<Fields> {
  const { graph, job } = evaluation;
  const from = graph.input(node);
  if (!from) return {};
  if (graph.publishes(node)) {
    const results = await ruleResults(from, evaluation);
    const result = results.find(({ ruleUid }) => ruleUid) ?? results[0];
    if (result) return result;
  } else {
    const { rows } = await evaluation.input(node);
    const first = { ...rows, query: sql`SELECT * FROM (${rows.query}) LIMIT 1` };
    for await (const [row] of batchesOf(first, rows.columns.map(textOrNull), 1, job))
      return Object.fromEntries(rows.columns.map(({ name }, i) => [name, row?.values[i] ?? '']));
  }
  throw new SluiceError({
    node: node.name,
    cause: 'No row reaches it before a run.',
    remedy: "Type in a row's values, and try with those.",
  });
}

/** Makes a call for one row, such as `firstRow` gives. A write is really made, so ask the user first. */
export function tryCall(
  node: CallNode,
  row: Fields,
  { graph, job }: Evaluation,
  gateway: Gateway,
): Promise<CallResult> {
  return locate({ node: node.name }, async () => {
    const { GovernClient } = await import('../../govern/client');
    const network = during({ flow: graph.flow.name, session: 0, now: job.now }, gateway);
    return new GovernClient(node, Object.keys(row), network).send(Object.values(row), 'A trial', job.signal);
  });
}
