import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { fail } from '../http/exchange';
import type { PythonReply, PythonRequest, Scripts } from './outside';

async function ask(request: PythonRequest, scripts: Scripts, signal: AbortSignal): Promise<PythonReply> {
  const reply = await scripts.ask(request, signal);
  if (!reply.failure) return reply;
  const { message, line, traceback, missingPackage } = reply.failure;
  const place = `${request.module}.py${line === null ? '' : `, line ${line},`}`;
  if (missingPackage)
    fail(
      `${place} needs the package ${missingPackage}, which is not installed.`,
      scripts.packageRemedy(missingPackage),
    );
  return fail(
    `${place} stopped with ${message.slice(0, 1000)}.`,
    `Mend the script.\n${traceback.slice(-4000).trimEnd()}`,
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
  { module, function: name }: { module: string; function: string },
  parameters: Record<string, string>,
  scripts: Scripts,
  signal: AbortSignal,
): Promise<(text: string, signal: AbortSignal) => Promise<PythonReply>> {
  const script = { module, source: await scripts.source(module) };
  const functions = await functionsIn(script, scripts, signal);
  if (!functions.includes(name)) {
    const remedy = functions.length > 0 ? `Add it, or use ${listed(functions, 'or')}.` : 'Add it.';
    throw new SluiceError({ cause: `${module}.py has no function ${name}.`, remedy });
  }
  return (text, callSignal) => ask({ ...script, call: { function: name, text, parameters } }, scripts, callSignal);
}
