import { isCancellation, type Problem } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import type { Network } from '../http/network';
import type { Call } from './call';
import { type CallResult, GovernClient } from './client';
import { RESULT_FIELDS, type Published, type GovernResult } from './rule-results';

/** The load is over by now, so Cancel is one more way for publishing to fail, and undoes nothing. */
function cancelled(error: unknown): Pick<CallResult, 'problem' | 'failure'> {
  if (!isCancellation(error)) throw error;
  return {
    problem: { cause: 'Publishing was cancelled.', remedy: 'The record of writes says which results were sent.' },
  };
}

/** Refuses whatever can be refused, and gives the means to send each rule's result. */
export function publisher(
  call: Call,
  network: Network,
): (results: readonly GovernResult[], signal: AbortSignal) => Promise<Published> {
  const client = new GovernClient(call, RESULT_FIELDS, network);
  const needsUid = client.fields.includes(RESULT_FIELDS.indexOf('ruleUid'));
  return async (results, signal) => {
    const skipped = results.filter(({ ruleUid }) => needsUid && !ruleUid).map(({ rule }) => rule);
    const sent: string[] = [];
    const failures = new Map<string, string>();
    let problem: Problem | undefined;
    for (const result of results.filter(({ rule }) => !skipped.includes(rule))) {
      const outcome = await client
        .send(
          RESULT_FIELDS.map((name) => result[name]),
          result.rule,
          signal,
        )
        .catch(cancelled);
      problem = outcome.problem;
      if (problem) break;
      if (outcome.failure) failures.set(result.rule, outcome.failure);
      else sent.push(result.rule);
    }
    const [first] = failures.values();
    if (first) {
      const rules = listed([...failures.keys()]);
      const cause = `The ${failures.size > 1 ? `results of ${rules} were` : `result of ${rules} was`} not published: ${first}.`;
      problem ??= { cause, remedy: "Check the call, and the rule's governUid." };
    }
    const unsent = results.map(({ rule }) => rule).filter((rule) => !sent.includes(rule) && !skipped.includes(rule));
    return { sent, skipped, unsent, problem };
  };
}
