import { SluiceError } from '../errors/sluice-error';
import { fail, isSuccess, pause } from '../http/exchange';
import { cellOf, isRecord } from '../http/json';
import type { JsonReply } from './paging';

const LONGEST_MINUTES = 30;
const [FIRST_PAUSE, LONGEST_PAUSE] = [200, 5000];

/** The address or the path before `/batch/`, if the call is to a batch endpoint. */
export const batchBaseOf = (url: string): string | undefined => /^([^?]*)\/batch\//i.exec(url)?.[1];

/**
 * A batch is only queued when Govern answers. This waits for its end, and gives the reply with the execution's status added.
 * The reply's own `Uri` is not followed, since the credentials would go wherever it points.
 */
export async function withExecution(
  reply: JsonReply,
  url: string,
  get: (url: string) => Promise<JsonReply>,
  signal: AbortSignal,
): Promise<JsonReply> {
  const base = batchBaseOf(url);
  if (base === undefined || !isSuccess(reply.status) || !isRecord(reply.json) || !reply.json.ExecutionID) return reply;
  const id = cellOf(reply.json.ExecutionID);
  const unknown = (why: string): never =>
    fail(`Govern queued the batch ${id}, but ${why}.`, 'Look that execution up in Govern before you run again.');
  const deadline = Date.now() + LONGEST_MINUTES * 60_000;
  for (let wait = FIRST_PAUSE; Date.now() < deadline; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    const { status, json } = await get(`${base}/executions/${encodeURIComponent(id)}/status`).catch(
      (error: unknown) => {
        if (!(error instanceof SluiceError)) throw error;
        return unknown(`its status did not come: ${error.problem.cause.replace(/\.$/, '')}`);
      },
    );
    if (!isSuccess(status)) return unknown(`the call for its status answered ${status}`);
    if (!isRecord(json) || json.Total === undefined) return unknown('the reply for its status is no status');
    const whole = { ...reply.json, ...json };
    if (json.CompletedOn) return { ...reply, json: whole, text: cellOf(whole) };
    await pause(wait, signal);
  }
  return unknown(`it had not ended after ${LONGEST_MINUTES} minutes`);
}
