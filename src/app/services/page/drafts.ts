import { type Problem, problemOf } from '../../../errors/sluice-error';
import { checkedService } from '../../../flow/flow-file';
import { CATEGORY, type NamedEntry, type ServiceDefinition, TAG } from '../../../services/definition';
import { builtInNamed } from '../../../services/lookup';
import type { ScriptRecord } from '../../../workspace/records';

const named = (...names: string[]): NamedEntry[] => names.map((name) => ({ name }));

export const blankDefinition = (stem = 'value'): ServiceDefinition => ({
  name: '',
  location: '',
  inputColumns: named(`in_${stem}`),
  outputColumns: named(`out_${stem}`, TAG, CATEGORY),
  parameters: [],
  tags: [],
  sendFullDataSet: false,
  batchSize: null,
  supportsJson: false,
});

/** A first definition of a script's function, with the parameters that it reads. `reply`, from a test, names its outputs. */
export function definitionOf({ module, source }: ScriptRecord, name: string, reply = ''): ServiceDefinition {
  const body = source.split(/^(?=def )/m).find((part) => functionsIn(part)[0] === name) ?? '';
  const short = name.replace(/^idq_/, '');
  const outputs = reply.split('\n', 1)[0]?.match(/\w+/g) ?? [];
  const stem = outputs.find((output) => output.startsWith('out_'))?.slice(4) ?? name.replace(/^.*_/, '');
  return {
    ...blankDefinition(stem),
    name: builtInNamed(short) ? `${module}_${short}` : short,
    location: `/idq/custom/${module}/${name}`,
    parameters: named(...new Set(body.match(/(?<=\bparams(?:\.get\(|\[)["'])\w+/g))),
    ...(outputs.some((output) => output === CATEGORY) && { outputColumns: named(...outputs) }),
  };
}

/** The functions that a script defines, as far as that shows without running it. */
export const functionsIn = (source: string): string[] => source.match(/(?<=^def +)idq_\w+|^idq_\w+(?= *=)/gm) ?? [];

const SOUND: Record<string, unknown> = { ...blankDefinition(), name: 'sound', location: 'https://example.com' };

/** One problem for each key at fault. The check stops at its first, so each is stood in for to find the next. */
export function serviceProblems(value: unknown): Problem[] {
  try {
    checkedService(value);
    return [];
  } catch (error) {
    const problem = problemOf(error);
    const { field } = problem;
    if (field === undefined) return [problem];
    return [problem, ...serviceProblems({ ...(value as object), [field]: SOUND[field] })];
  }
}

/** Pasted text as a definition, or else all that is wrong with it. */
export function readDefinition(text: string): { service?: ServiceDefinition; problems: Problem[] } {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = `This is not JSON: ${(error as Error).message}.`;
    return { problems: [{ cause, remedy: 'Paste the whole definition, from its first { to its last }.' }] };
  }
  const problems = serviceProblems(value);
  return problems.length > 0 ? { problems } : { service: value as ServiceDefinition, problems };
}
