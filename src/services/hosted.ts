import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { fail } from '../http/exchange';
import type { Hosted } from './definition';
import type { PythonReply, PythonRequest, Scripts } from './gateway';

type Hide = (text: string) => string;

/** `hide` takes secrets out of all that the script says beside its answer. */
async function ask(
  request: PythonRequest,
  scripts: Scripts,
  signal: AbortSignal,
  hide: Hide = String,
): Promise<PythonReply> {
  const reply = await scripts.ask(request, signal).catch((error: unknown) => {
    if (!(error instanceof SluiceError) || hide(error.problem.cause) === error.problem.cause) throw error;
    return fail(hide(error.problem.cause), error.problem.remedy);
  });
  if (!reply.failure) return { ...reply, printed: hide(reply.printed) };
  const { message, line, traceback, missingPackage } = reply.failure;
  const place = `${request.module}.py${line === null ? '' : `, line ${line},`}`;
  if (missingPackage)
    fail(
      `${place} needs the package ${missingPackage}, which is not installed.`,
      scripts.packageRemedy(missingPackage),
    );
  return fail(
    `${place} stopped with ${hide(message).slice(0, 1000)}.`,
    `Mend the script.\n${hide(traceback).slice(-4000).trimEnd()}`,
  );
}

/** The `idq_` functions of a module. Its top level runs, and an error there is thrown with its line. */
export async function functionsIn(
  script: Pick<PythonRequest, 'module' | 'source'>,
  scripts: Scripts,
  signal: AbortSignal,
): Promise<string[]> {
  return (await ask(script, scripts, signal)).functions;
}

/** Finds a hosted function, and gives the means to call it. */
export async function hostedFunction(
  { module, function: name }: Hosted,
  parameters: Record<string, string>,
  scripts: Scripts,
  signal: AbortSignal,
  hide?: Hide,
): Promise<(text: string, signal: AbortSignal) => Promise<PythonReply>> {
  const script = { module, source: await scripts.source(module) };
  const functions = await functionsIn(script, scripts, signal);
  if (!functions.includes(name)) {
    const remedy = functions.length > 0 ? `Add it, or use ${listed(functions, 'or')}.` : 'Add it.';
    throw new SluiceError({ cause: `${module}.py has no function ${name}.`, remedy });
  }
  return (text, callSignal) =>
    ask({ ...script, call: { function: name, text, parameters } }, scripts, callSignal, hide);
}
