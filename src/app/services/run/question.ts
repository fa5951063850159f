import { proxy } from 'comlink';
import { create } from 'zustand';
import { BrowserPython } from '../../../services/python.browser';
import { agree, isEmpty, type Reach, reachOf, unagreed } from '../../../workspace/consents.browser';
import type { FlowRef, PagePython, Supplied } from '../../engine/protocol';
import { useAnalysis } from '../../state/analysis-store';
import { forgetProperties, keepProperties, knownProperties, type PropertyUse } from './properties';
import { usesOfFlow } from './uses';

export interface Question extends Reach {
  of: FlowRef;
  missing: PropertyUse[];
  /** With the values of the missing properties, or with nothing for a no. */
  answer: (values?: Record<string, string>) => void;
}

/** `question` is set while a run waits for the user. */
export const useQuestion = create<{ question?: Question }>()(() => ({}));

const NOWHERE: Reach = { destinations: [], scripts: [] };

async function ask(question: Omit<Question, 'answer'>): Promise<Record<string, string>> {
  const values = await new Promise<Record<string, string> | undefined>((answer) =>
    useQuestion.setState({ question: { ...question, answer } }),
  );
  useQuestion.setState({ question: undefined });
  if (!values) throw new DOMException('The user said no', 'AbortError');
  return values;
}

/** Asks until every property has a value, and every address and script is agreed to. */
async function settled(of: FlowRef, uses: PropertyUse[]): Promise<Supplied> {
  const supplied = { properties: knownProperties(uses), parameters: {} };
  const missing = uses.filter(({ name }) => !Object.hasOwn(supplied.properties, name));
  // An address may itself wait for a property.
  const reach = await reachOf(of.flow, supplied).catch((error: unknown) =>
    missing.length > 0 ? NOWHERE : Promise.reject(error),
  );
  const fresh = await unagreed(of.id, reach);
  if (missing.length === 0 && isEmpty(fresh)) return supplied;
  const values = await ask({ of, missing, ...fresh });
  for (const { name, addresses } of missing) keepProperties(addresses, { [name]: values[name] ?? '' });
  if (!isEmpty(fresh)) await agree(of.id, reach);
  return settled(of, uses);
}

/** A Python of its own for each piece of work, so that no script meets another flow's rows. It starts only if it is asked. */
export async function withPython<T>(work: (python: PagePython) => Promise<T>): Promise<T> {
  const python = new BrowserPython();
  return work(proxy(python)).finally(() => python.end());
}

/** Gets from the user what a run needs, and runs it. A no rejects as a cancellation does. */
export async function withConsent<Run extends { summary?: object }>(
  of: FlowRef,
  run: (supplied: Supplied, python: PagePython) => Promise<Run>,
): Promise<Run> {
  const uses = usesOfFlow(of.flow, useAnalysis.getState().analysis.columns);
  const supplied = await settled(of, uses);
  let record: Run | undefined;
  try {
    return (record = await withPython((python) => run(supplied, python)));
  } finally {
    // A mistyped password may be why it did not get through, so the next run asks again.
    if (!record?.summary) forgetProperties(uses);
  }
}
