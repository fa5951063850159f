import { type Sql, sql } from '../database/sql';
import { parseExpression } from '../expression/parse';
import { inWords, plainText } from '../expression/words';
import { oneLine } from './constraint';
import type { Check } from './kind';

/** What follows a rule's words to state its "Only when". Empty for a rule without one. */
export async function proviso(onlyWhen = ''): Promise<string> {
  if (onlyWhen.trim() === '') return '';
  return ` (only when ${plainText(inWords(await parseExpression(onlyWhen))) ?? oneLine(onlyWhen)})`;
}

/** Without it, a reader of the error table could not tell why a like row passed. */
export async function withProviso(check: Check, onlyWhen: string | undefined): Promise<Check> {
  const words = await proviso(onlyWhen);
  if (!words) return check;
  const worded = <Part extends { message: Sql }>(part: Part): Part => ({
    ...part,
    message: sql`(${part.message}) || ${words}`,
  });
  const tests = check.tests.map((test) => ({ ...worded(test), plain: test.plain && worded(test.plain) }));
  return { ...check, requirement: check.requirement + words, tests };
}
