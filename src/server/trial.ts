import { exchange, isSuccess } from '../http/exchange';
import { excerpt } from '../http/secrets';
import { send } from '../http/send.node';
import { namesIn } from '../http/values';
import { type Hosted, hostedAt } from '../services/definition';
import type { Scripts } from '../services/gateway';
import { functionsIn, hostedFunction } from '../services/hosted';
import type { Parts } from './parts';
import { HttpRefusal } from './refusal';

const SECONDS = 120;

/** Runs a script until it ends, its caller goes away or its time is up. */
async function withPython<T>(
  { interpreters, registry }: Parts,
  dropped: AbortSignal,
  work: (scripts: Scripts, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = AbortSignal.timeout(SECONDS * 1000);
  const source = async (module: string): Promise<string> => registry.script(module).source;
  try {
    return await interpreters.lend(source, (scripts) => work(scripts, AbortSignal.any([dropped, late])));
  } catch (error) {
    if (!late.aborted) throw error;
    throw new HttpRefusal(504, `The script was stopped after ${SECONDS} seconds.`, 'Check that it runs by itself.');
  }
}

export const functionsOf = (
  script: { module: string; source: string },
  parts: Parts,
  dropped: AbortSignal,
): Promise<string[]> => withPython(parts, dropped, (scripts, signal) => functionsIn(script, scripts, signal));

/** What a script's function answers to a request's text. */
export async function callHosted(
  hosted: Hosted,
  { text, parameters }: { text: string; parameters: Record<string, string> },
  parts: Parts,
  dropped: AbortSignal,
): Promise<string> {
  parts.registry.assertHosts(hosted);
  return withPython(parts, dropped, async (scripts, signal) => {
    const call = await hostedFunction(hosted, parameters, scripts, signal);
    return (await call(text, signal)).text ?? '';
  });
}

export interface ServiceCall {
  location: string;
  row: string;
  parameters: Record<string, string>;
}

/** What the service at a location answers to one row. */
export async function tryLocation(
  { location, row, parameters }: ServiceCall,
  parts: Parts,
  dropped: AbortSignal,
): Promise<string> {
  const hosted = hostedAt(location);
  if (hosted) return callHosted(hosted, { text: row, parameters }, parts, dropped);
  const [property] = namesIn(location);
  if (property !== undefined)
    throw new HttpRefusal(400, `A test has no value for \${${property}}.`, 'Write the value into its location.');
  const url = new URL(location);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.append(name, value);
  const request = { method: 'POST', url: url.href, headers: { 'content-type': 'text/csv' }, body: row };
  const { status, text } = await exchange(
    request,
    { seconds: SECONDS, retried: [], isRepeatable: false },
    { send },
    dropped,
  );
  if (isSuccess(status)) return text;
  throw new HttpRefusal(
    502,
    `${url.host} answered ${status}: ${excerpt(text)}`,
    'Check the service, and its location.',
  );
}
