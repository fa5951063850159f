import { isCancellation, problemOf, unlessRefused } from '../../errors/sluice-error';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { OnColumns } from '../../profile/columns';
import { findRelationships } from '../../profile/relationships';
import { foreignKeyFor, rulesFor, suggestRules } from '../../profile/suggest';
import { type Profiled, profileSteps } from '../../profile/table';
import { type FoundRelationship, PROFILE_STEPS, type Suggestion, type TableProfile } from '../../profile/types';
import { wherescapeJson } from '../../profile/wherescape';
import { profileReport } from '../../report/profile-report';
import { nodeNamed } from '../../run/inspection/analyse';
import type { Job, JobOptions } from '../../run/jobs/job';
import type { Progress } from '../../run/results';
import { PASSING } from '../../run/jobs/job-runner';
import type { ProfileRecord, ProfileSubject } from '../../workspace/records';
import { tableRecord } from '../../workspace/tables.browser';
import { readProfile, updateProfile } from '../../workspace/profiles.browser';
import { refuseForStorage } from '../state/storage-problem';
import { draftOf, jobRunner } from './host';
import { describeSubject, type Input } from './profile-input';
import { cellLimitOf, completed, measured, storedFor, storeProfile } from './profile-records';
import { tableOf } from './profile-table';
import type { ProfileOptions } from './protocol';
import type { FlowRef } from './requests';

let cancelling = new AbortController();
let profiling = new AbortController();
/** The limit that was last asked for also holds for the other sources, when relationships are sought. */
let limit = cellLimitOf({});

export function cancelProfile(): void {
  cancelling.abort();
  cancelling = new AbortController();
}

export async function cancellable<T>(purpose: string, options: JobOptions, work: (job: Job) => Promise<T>): Promise<T> {
  const signal = AbortSignal.any([cancelling.signal, ...(options.signal ? [options.signal] : [])]);
  return (await jobRunner).job(`${PASSING}${purpose}`, { ...options, signal }, work);
}

export function profileAndStore(
  of: FlowRef,
  subject: ProfileSubject,
  options: ProfileOptions,
  onProgress: (progress: Progress) => void,
  onColumns: OnColumns,
): Promise<ProfileRecord> {
  profiling.abort();
  profiling = new AbortController();
  limit = cellLimitOf(options);
  return cancellable('profile', { onProgress, signal: profiling.signal, cellLimit: limit }, async (job) => {
    const [{ trace }, startedAt] = [job, Date.now()];
    const described = await trace.step({ label: PROFILE_STEPS.metadata }, 0, () => describeSubject(of, subject));
    const started = {
      version: 1,
      id: crypto.randomUUID(),
      flowId: of.id,
      subject,
      title: described.title,
      startedAt,
    } as const;
    let outcome: Pick<ProfileRecord, 'status' | 'profile' | 'valueLists' | 'problem'>;
    let identity = '';
    try {
      const input = await trace.step({ label: PROFILE_STEPS.choose }, 0, () => described.choose());
      identity = input.identity;
      const [known] = options.again ? [] : await storedFor(of.id, input);
      if (known) {
        // The source may have been renamed since.
        await updateProfile(known.id, { subject });
        return { ...known, subject };
      }
      outcome = await measured(input, limit, job, onColumns);
    } catch (error) {
      if (isCancellation(error)) throw error;
      outcome = { status: 'failed', problem: problemOf(error) };
    }
    job.host.signal.throwIfAborted();
    const record: ProfileRecord = { ...started, ...outcome, input: identity, steps: trace.steps, milliseconds: 0 };
    await trace.step({ label: PROFILE_STEPS.store }, 0, () => storeProfile(of, record).catch(refuseForStorage));
    const ended = { steps: trace.steps, milliseconds: Date.now() - startedAt };
    await updateProfile(record.id, ended);
    return { ...record, ...ended };
  });
}

/** Undefined where the table or its file has gone. */
const inputOf = (of: FlowRef, subject: ProfileSubject): Promise<Input | undefined> =>
  describeSubject(of, subject)
    .then((described) => described.choose())
    .catch(unlessRefused);

export async function isCurrent(of: FlowRef, id: string): Promise<boolean> {
  const record = await readProfile(id);
  return record !== undefined && (await inputOf(of, record.subject))?.identity === record.input;
}

export const rulesForColumn = async ({ id, flow }: FlowRef, node: string, column: string): Promise<Suggestion[]> =>
  (await jobRunner).job(`${PASSING}rules for`, {}, async (job) =>
    rulesFor(column, nodeNamed(flow, node), await draftOf({ id, flow }, job)),
  );

export async function suggest(of: FlowRef, id: string): Promise<Suggestion[]> {
  const { subject, profile } = await completed(id);
  const table = tableOf(of, subject);
  const stored = 'stored' in table ? await tableRecord(table.stored) : undefined;
  const { flow } = 'of' in table ? table.of : of;
  const name = 'node' in table ? table.node : stored?.role === 'target' && stored.node;
  const after = flow.nodes.find((node) => node.name === name);
  if (!after) return [];
  return cancellable('suggest', {}, async (job) =>
    suggestRules(profile.columns, after, await draftOf({ id: of.id, flow }, job)),
  );
}

/** A source that cannot be read has no relationships; its own node says why. */
async function profiledSource(of: FlowRef, source: FlowNode, job: Job): Promise<Profiled | undefined> {
  const input = await inputOf(of, { source: source.name });
  if (!input) return undefined;
  const [{ profile } = {}] = await storedFor(of.id, input);
  const measure = async (): Promise<{ value: TableProfile }> => ({
    value: profile ?? (await profileSteps(() => input.open(job), limit, 0, job)).profile,
  });
  const both = async (): Promise<Profiled> => ({
    rows: (await input.open(job)).rows,
    profile: structuredClone(await job.cached(`profile ${input.identity}`, measure)),
  });
  return both().catch(unlessRefused);
}

export async function relationships(of: FlowRef): Promise<FoundRelationship[]> {
  const sources = of.flow.nodes.filter((node) => hasRole(node, 'source'));
  if (sources.length < 2) return [];
  return cancellable('relationships', {}, async (job) => {
    const nodes = new Map<Profiled, FlowNode>();
    for (const source of sources) {
      const table = await profiledSource(of, source, job);
      if (table) nodes.set(table, source);
    }
    const evaluation = await draftOf(of, job);
    const found: FoundRelationship[] = [];
    for (const link of await findRelationships([...nodes.keys()], job)) {
      const [child, parent] = [nodes.get(link.child.table), nodes.get(link.parent.table)] as [FlowNode, FlowNode];
      const suggestion = await foreignKeyFor(link, child, parent, evaluation);
      if (suggestion) found.push({ ...link.relationship, source: child.name, suggestion });
    }
    return found;
  });
}

export async function profileFile(of: FlowRef, id: string, format: 'html' | 'json'): Promise<Blob> {
  const { profile, subject } = await completed(id);
  const all = 'source' in subject && (await isCurrent(of, id)) ? await relationships(of) : [];
  const own = all.filter(({ child, parent }) => [child.table, parent.table].includes(profile.name));
  return format === 'html'
    ? new Blob([profileReport([profile], own)], { type: 'text/html' })
    : new Blob([wherescapeJson([profile], own)], { type: 'application/json' });
}
