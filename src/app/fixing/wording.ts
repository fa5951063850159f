import { counted, listed } from '../../errors/wording';
import type { FixEffect } from '../../run/fixing/trial';

/** What keeps the tried rows out, even where the new value passes its own rule. */
export function otherFailures({ others }: FixEffect): string | undefined {
  const [first] = others;
  if (!first) return undefined;
  if (others.every(({ rows, first: n }) => rows === 1 && n === first.first))
    return `Row ${first.first} also fails ${listed(others.map(({ rule }) => rule))}, so it stays rejected.`;
  return `Still rejected: ${listed(others.map(({ rule, rows }) => `${counted(rows, 'row')} by ${rule}`))}.`;
}

/** The half of a default message that the value beside it does not say already. */
export function briefReason(message: string): string {
  const [, requirement, finding = ''] = /^(.+? must .+?), but (.+)$/s.exec(message) ?? [];
  if (requirement === undefined)
    return message.replace(/; [^;]+ must .+$/s, '').replace(/^.+? is (".*?"|empty), but (?=.+ with )/s, '');
  return / is (not a|also|already) | was rejected /.test(finding) ? finding : requirement;
}
