import type { Problem } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { violationCount } from '../../nodes/rows';
import type { TargetNode } from '../../nodes/target';
import type { Stage } from './stage';

/** A percentage as a fraction of whole numbers, since 0.29 * 100 is not 29 in floating point. */
export function shareOf(percentage: string): { errors: bigint; rows: bigint } {
  const [whole = '', decimals = ''] = percentage.replace('%', '').trim().split('.');
  return { errors: BigInt(whole + decimals), rows: 100n * 10n ** BigInt(decimals.length) };
}

function isPastShare(errors: number, rows: number, percentage: string): boolean {
  const allowed = shareOf(percentage);
  return BigInt(errors) * allowed.rows > allowed.errors * BigInt(rows);
}

/** Why a path's errors are too many for its target, if they are. */
export function limitProblem(
  { name, maxErrors }: TargetNode,
  { violations, rows, account, waiting = 0 }: Stage,
  moreErrors = 0,
): Problem | undefined {
  if (maxErrors === undefined) return undefined;
  const errors = violationCount(violations.filter(({ type }) => type === 'F')) + moreErrors;
  const [limit, checked] = [String(maxErrors), rows.count + waiting + account.rejected];
  if (!(limit.endsWith('%') ? isPastShare(errors, checked, limit) : errors > Number(limit))) return undefined;
  return {
    node: name,
    field: 'maxErrors',
    cause: `It has ${counted(errors, 'error')} in ${counted(checked, 'row')}, past its limit of ${limit}, so no target was changed.`,
    remedy: 'Mend the rows that the error table lists, in the source or with corrections, or raise the limit.',
  };
}
