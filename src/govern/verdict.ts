// Whether Govern did as it was asked. A status of 200 alone does not say so.
import type { Problem } from '../errors/sluice-error';
import { counted } from '../errors/wording';
import { isDenial, isSuccess } from '../http/exchange';
import { cellOf, isRecord } from '../http/json';
import { excerpt } from '../http/secrets';
import { batchBaseOf } from './batch';
import type { JsonReply } from './paging';

/** A write of rule results answers with a result for each, as a batch does in the end. */
const RULE_RESULTS = /\/results\/?$/i;

function wordsOf(json: unknown): string | undefined {
  const words = isRecord(json) ? (json.Message ?? json.message ?? json.error) : undefined;
  return words ? cellOf(words) : undefined;
}

const isWebPage = ({ status, contentType, text, json }: JsonReply): boolean =>
  isSuccess(status) &&
  json === undefined &&
  /html/i.test(`${text.trim() && contentType} ${/^\s*<[^>]*>/.exec(text)?.[0]}`);

const saysError = (json: unknown): boolean =>
  isRecord(json) &&
  (Boolean(json.error) || [json.status, json.type].some((word) => /^(error|fail\w*)$/i.test(cellOf(word))));

function writeFailure({ status, text, json }: JsonReply, path: string): string | undefined {
  const items = [json, ...(isRecord(json) ? Object.values(json) : [])].flat().filter(isRecord);
  const failed = items.filter((item) => (item.Success ?? item.success) === false);
  if (failed.length > 0)
    return `answered ${status}, but failed: ${excerpt(failed.map((item) => wordsOf(item) ?? 'no reason was given').join('; '))}`;
  if (isRecord(json) && json.CompletedOn && Number(json.Error) > 0)
    return `ran as a batch, in which ${counted(Number(json.Error), 'item')} failed`;
  if (items.some((item) => item.Success === true)) return undefined;
  if (isRecord(json) && json.CompletedOn)
    return Number(json.Processed) < Number(json.Total)
      ? `ran as a batch, which ended after ${cellOf(json.Processed)} of ${counted(Number(json.Total), 'item')}`
      : undefined;
  if (!RULE_RESULTS.test(path) && batchBaseOf(path) === undefined) return undefined;
  return `answered ${status}, but with no result: ${excerpt(text) || 'the reply is empty'}`;
}

/** Why it did not, as words that follow the call's method and path. */
export function failureIn(reply: JsonReply, method: string, path: string): string | undefined {
  const { status, text, json } = reply;
  if (!isSuccess(status)) return [`answered ${status}`, excerpt(wordsOf(json) ?? text)].filter(Boolean).join(': ');
  if (isWebPage(reply)) return `answered ${status}, but with a web page`;
  if (saysError(json)) return `answered ${status}, but with an error: ${excerpt(wordsOf(json) ?? text)}`;
  return method === 'GET' ? undefined : writeFailure(reply, path);
}

/** Why no other call would fare better, if none would. Credentials that have worked are not mistyped. */
export function barrierIn(reply: JsonReply, failure: string | undefined, hasWorked: boolean): Problem | undefined {
  if (isWebPage(reply))
    return {
      cause: `The call did not reach Govern's API: it ${failure}, such as one for signing in.`,
      remedy: "Check the instance's URL, and that no sign-in or proxy stands before it.",
    };
  if (!isDenial(reply.status)) return undefined;
  return {
    cause: `Govern did not accept the credentials: it ${failure}.`,
    remedy: 'Check the API key and secret, and that their user may make this call.',
    ...(!hasWorked && { isDenied: true }),
  };
}
