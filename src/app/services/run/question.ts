import { proxy } from 'comlink';
import { create } from 'zustand';
import { type Problem, problemOf } from '../../../errors/sluice-error';
import { Graph } from '../../../flow/graph';
import type { CallNode } from '../../../nodes/govern-call';
import {
  agree,
  agreeToCopies,
  isEmpty,
  type Reach,
  reachOf,
  unagreed,
  uncopiable,
} from '../../../workspace/consents.browser';
import { addressesFor } from '../../databases/addresses';
import { engine } from '../../engine/client';
import type { FlowRef, PagePython, Supplied } from '../../engine/requests';
import { newPython } from '../../environment/python';
import { serverAccess } from '../../environment/server';
import { forgetProperties, keepProperties, knownProperties, type PropertyUse } from './properties';
import { type Needs, needsOfFlow } from './uses';

type Texts = Record<string, string>;

/** A trial is one call that the user asked for, and the rest is what a run could not publish. A copy only reads. */
export type Purpose = 'run' | 'trial' | 'rest' | 'copy';

export interface ConsentQuestion extends Reach {
  of: FlowRef;
  purpose: Purpose;
  missing: PropertyUse[];
  /** The execution parameters, each with the value that it had last. */
  parameters: Texts;
  /** With the values of the properties and parameters, or with nothing for a no. */
  answer: (values?: Texts) => void;
}

/** `question` is set while a run waits for the user. */
export const useQuestion = create<{ question?: ConsentQuestion }>()(() => ({}));

const NOWHERE: Reach = { destinations: [], scripts: [] };

/** By flow, for as long as the page lives. */
const lastParameters = new Map<string, Texts>();
/** The flows and addresses that trials may read from. That is no consent to a run. */
const tried = new Set<string>();

async function ask(question: Omit<ConsentQuestion, 'answer'>): Promise<Texts> {
  const values = await new Promise<Texts | undefined>((answer) =>
    useQuestion.setState({ question: { ...question, answer } }),
  );
  useQuestion.setState({ question: undefined });
  if (!values) throw new DOMException('The user said no', 'AbortError');
  return values;
}

const picked = (names: readonly string[], values: Texts = {}): Texts =>
  Object.fromEntries(names.map((name) => [name, Object.hasOwn(values, name) ? (values[name] ?? '') : '']));

interface Consent {
  purpose: Purpose;
  /** The part of `reach` to ask about. */
  open(reach: Reach): Promise<Reach>;
  give(reach: Reach): Promise<void>;
}

/** Asks until every property and parameter has a value, and every address and script is agreed to. */
async function settled(of: FlowRef, needs: Needs, consent: Consent, given?: Texts): Promise<Supplied> {
  const databases = await addressesFor(of.flow.nodes);
  const server = databases.server ?? (needs.uses.length > 0 || of.flow.services ? await serverAccess() : undefined);
  const properties = { ...knownProperties(needs.uses), ...databases.properties };
  const supplied = { properties, parameters: given ?? {}, server };
  const missing = needs.uses.filter(({ name }) => !Object.hasOwn(supplied.properties, name));
  const asked = given ? [] : needs.parameters;
  const waits = missing.length + asked.length > 0;
  // An address may itself wait for a value.
  const reach = await reachOf(of.flow, supplied).catch((error: unknown) => (waits ? NOWHERE : Promise.reject(error)));
  const fresh = await consent.open(reach);
  if (!waits && isEmpty(fresh)) return supplied;
  const last = lastParameters.get(of.id);
  const values = await ask({ of, purpose: consent.purpose, missing, parameters: picked(asked, last), ...fresh });
  for (const { name, addresses } of missing) keepProperties(addresses, picked([name], values));
  lastParameters.set(of.id, { ...last, ...picked(asked, values) });
  if (!isEmpty(fresh)) await consent.give(reach);
  // The system's own value stands for one that is left empty.
  const filled = Object.entries(picked(asked, values)).filter(([, value]) => value !== '');
  return settled(of, needs, consent, given ?? Object.fromEntries(filled));
}

/** A Python of its own for each piece of work, so that no script meets another flow's rows. It starts only if it is asked. */
export async function withPython<T>({ server }: Supplied, work: (python: PagePython) => Promise<T>): Promise<T> {
  const python = newPython(server?.hasPython);
  return work(proxy(python)).finally(() => python.end());
}

/** Forgets the secrets of a node whose credentials were not accepted, so that they are asked for again. */
async function forgettingDenied<Result>(
  { flow }: FlowRef,
  work: () => Promise<Result>,
  problemsOf: (result: Result) => readonly (Problem | undefined)[],
): Promise<Result> {
  async function forgetAfter(problems: readonly (Problem | undefined)[]): Promise<void> {
    const denied = problems.filter((problem) => problem?.isDenied);
    const nodes = flow.nodes.filter(({ name }) => denied.some((problem) => (problem?.node ?? name) === name));
    forgetProperties((await needsOfFlow({ ...flow, nodes }, async () => [])).uses);
  }
  const result = await work().catch(async (error: unknown) => {
    await forgetAfter([problemOf(error)]);
    throw error;
  });
  await forgetAfter(problemsOf(result));
  return result;
}

/** Gets from the user what one call needs, and makes it. A write is asked about each time, and a read from the environment's own instance never. */
export async function withTrial<Result extends object>(
  { id, flow }: FlowRef,
  node: CallNode,
  fields: string[],
  call: (supplied: Supplied) => Promise<Result>,
): Promise<Result> {
  const of = { id, flow: { ...flow, nodes: [node] } };
  const writes = new Set<string>();
  const supplied = await settled(of, await needsOfFlow(of.flow, async () => fields), {
    purpose: 'trial',
    async open(reach) {
      const strange = node.url ? (await unagreed({ id, flow }, reach)).destinations : [];
      const destinations = reach.destinations.filter((one) =>
        one.isWrite ? !writes.has(one.address) : strange.includes(one) && !tried.has(`${id} ${one.address}`),
      );
      return { destinations, scripts: [] };
    },
    async give({ destinations }) {
      for (const { address, isWrite } of destinations) {
        if (isWrite) writes.add(address);
        else tried.add(`${id} ${address}`);
      }
    },
  });
  return forgettingDenied(
    of,
    () => call(supplied),
    (result) => [(result as { problem?: Problem }).problem],
  );
}

/** Gets from the user what it takes to copy the tables of a flow's nodes. A no rejects as a cancellation does. */
export const settledForCopies = (of: FlowRef): Promise<Supplied> =>
  settled(
    of,
    { uses: [], parameters: [] },
    {
      purpose: 'copy',
      open: async ({ tables = [] }) => ({ ...NOWHERE, tables: await uncopiable(of.id, tables) }),
      give: ({ tables = [] }) => agreeToCopies(of.id, tables),
    },
  );

/** Gets from the user what a run needs, and runs it. A no rejects as a cancellation does. */
export async function withConsent<Run extends { problems: Problem[] }>(
  of: FlowRef,
  run: (supplied: Supplied, python: PagePython) => Promise<Run>,
  purpose: 'run' | 'rest' = 'run',
): Promise<Run> {
  const graph = new Graph(of.flow);
  const nodes = of.flow.nodes.filter((node) => purpose === 'run' || graph.publishes(node));
  const needs = await needsOfFlow({ ...of.flow, nodes }, (node) => engine().callFields(of, node));
  const supplied = await settled(of, needs, {
    purpose,
    open: (reach) => unagreed(of, reach),
    give: (reach) => agree(of, reach),
  });
  return forgettingDenied(
    of,
    () => withPython(supplied, (python) => run(supplied, python)),
    ({ problems }) => problems,
  );
}
