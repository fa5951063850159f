import type { Database } from '../../database/database';
import { sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import { textOrNull } from '../../expression/cells';
import type { CallResult } from '../../govern/client';
import { during } from '../../govern/system-parameters';
import { batchesOf } from '../../nodes/answers';
import type { CallNode } from '../../nodes/govern-call';
import type { FlowNode } from '../../nodes/kind';
import { answersOf } from '../../services/built-in/answers';
import type { BuiltIn } from '../../services/built-in/service';
import type { ServiceTrial } from '../../services/client';
import { namesOf, type ServiceDefinition } from '../../services/definition';
import type { Gateway } from '../../services/gateway';
import { parametersFor, type ServiceUse } from '../../services/settings';
import type { Evaluation } from '../evaluation/evaluation';
import { ruleResults } from '../publishing/publishing';

type Fields = Record<string, string>;

type Use = Pick<ServiceUse, 'inputs' | 'parameters'>;

/** Sends a custom service one row, by input. */
export async function testService(
  service: ServiceDefinition,
  use: Use,
  gateway: Gateway,
  signal: AbortSignal,
): Promise<ServiceTrial> {
  const { ServiceClient } = await import('../../services/client');
  return (await ServiceClient.open(service, parametersFor(service, use), gateway, signal)).test(
    use.inputs ?? {},
    signal,
  );
}

/** A built-in has no request to show. */
export async function testBuiltIn(service: BuiltIn, use: Use, db: Database): Promise<Pick<ServiceTrial, 'rows'>> {
  const row = Object.fromEntries(namesOf(service.inputColumns).map((name) => [name, use.inputs?.[name] ?? '']));
  return { rows: await answersOf(service, parametersFor(service, use), [row], db) };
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
