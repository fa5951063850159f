import { withExceptions, withRemarks } from '../../flow/exceptions';
import type { Flow } from '../../flow/flow';
import type { Exception } from '../../nodes/exceptions';
import type { OwnerAnswer } from './answers';

export interface Terms {
  by?: string;
  at: string;
  until?: string;
}

/** Keeps the comments among `answers`, and makes an exception of each Accept that is not `declined`. */
export function withAnswers(
  flow: Flow,
  target: string,
  answers: readonly OwnerAnswer[],
  declined: ReadonlySet<OwnerAnswer>,
  terms: Terms,
): Flow {
  const { until, ...signed } = terms;
  const remarks = answers.flatMap(({ error, comment }) => (comment ? { error, comment, ...signed } : []));
  const exceptionsFor = (rule: string): Exception[] =>
    answers.flatMap((answer) =>
      answer.row && answer.rule === rule && !declined.has(answer)
        ? { row: answer.row, reason: answer.comment || 'Accepted by its owner', ...signed, ...(until && { until }) }
        : [],
    );
  const rules = new Set(answers.flatMap(({ rule, row }) => (row ? rule : [])));
  return [...rules].reduce(
    (edited, rule) => withExceptions(edited, rule, exceptionsFor(rule)),
    withRemarks(flow, target, remarks),
  );
}
