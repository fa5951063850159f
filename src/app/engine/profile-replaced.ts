// A replaced file is stored in its profile's record, which waits for a lull. So a tab that ends first loses nothing.

import { isCancellation } from '../../errors/sluice-error';
import type { SourceNode } from '../../nodes/source';
import type { Job, JobOptions } from '../../run/jobs/job';
import type { Progress } from '../../run/results';
import { nextWaitingProfile, profilesOf, readProfile, updateProfile } from '../../workspace/profiles.browser';
import type { FileRecord, ProfileRecord } from '../../workspace/records';
import { refuseForStorage } from '../state/storage-problem';
import { disk, jobRunner } from './host';
import { describeSource } from './profile-input';
import { cancellable } from './profile-jobs';
import { cellLimitOf, completed, measured, storeProfile } from './profile-records';
import type { ProfileOptions } from './protocol';
import type { FlowRef } from './requests';

/** Other idle work, which the screen waits for, goes first. Giving way takes a moment, so a busy user meets it seldom. */
const LULLS = [3000, 20_000, 60_000];
/** A larger file would compete with the new one for memory, so it waits until it is asked for. */
const [UNASKED_BYTES, UNASKED_CELLS] = [200e6, 25e6];

const described = (
  node: SourceNode,
  { stamp, blob }: Pick<FileRecord, 'stamp' | 'blob'>,
): ReturnType<typeof describeSource> =>
  describeSource(node, { source: async ({ file = '' }) => (await disk).open(blob, file, stamp) });

/** It does nothing where another job, or another tab, has been quicker. */
async function makeProfile(id: string, asked: ProfileOptions, options: JobOptions): Promise<void> {
  const { waiting } = (await readProfile(id)) ?? {};
  if (!waiting) return;
  const [cellLimit, startedAt] = [cellLimitOf(asked), Date.now()];
  const made = await (
    await jobRunner
  ).unshared({ ...options, cellLimit }, async (job) => ({
    ...(await measured(await described(waiting.node, waiting).choose(), cellLimit, job)),
    steps: job.trace.steps,
  }));
  await updateProfile(id, { ...made, startedAt, milliseconds: Date.now() - startedAt, waiting: undefined }).catch(
    refuseForStorage,
  );
}

export async function profileWaiting(
  id: string,
  options: ProfileOptions,
  onProgress: (progress: Progress) => void,
): Promise<ProfileRecord> {
  await cancellable('replaced file', {}, ({ signal }) => makeProfile(id, options, { signal, onProgress }));
  return completed(id);
}

async function profileEach({ signal }: Job): Promise<void> {
  for (let record; (record = await nextWaitingProfile());) {
    const { id, waiting } = record;
    await makeProfile(id, { maxCells: UNASKED_CELLS }, { signal }).catch(async (error: unknown) => {
      if (isCancellation(error)) throw error;
      // Whoever asks for it will be told why it fails.
      await updateProfile(id, { waiting: waiting && { ...waiting, isPutOff: true } });
    });
  }
}

/** The user's Cancel is meant for other work, so the waiting goes on after it. */
export async function profileWhenIdle(): Promise<void> {
  await (
    await jobRunner
  )
    .idleJob('replaced files', {}, profileEach, LULLS)
    .catch((error: unknown) => (isCancellation(error) ? profileWhenIdle() : console.warn(error)));
}

export async function keepReplaced(
  of: FlowRef,
  sources: SourceNode[],
  { stamp, blob }: Omit<FileRecord, 'flowId'>,
  replacedAt: number,
): Promise<void> {
  for (const node of sources) {
    const table = described(node, { stamp, blob });
    const { identity } = await table.choose();
    const subject = { source: node.name };
    const known = (await profilesOf(of.id)).find((old) => old.input === identity && (old.valueLists ?? old.waiting));
    const record: ProfileRecord = known ?? {
      version: 1,
      id: crypto.randomUUID(),
      flowId: of.id,
      subject,
      title: table.title,
      input: identity,
      startedAt: replacedAt,
      milliseconds: 0,
      status: 'waiting',
      steps: [],
      isAutomatic: true,
      waiting: { node, stamp, blob, isPutOff: blob.size > UNASKED_BYTES },
    };
    await storeProfile(of, { ...record, subject, replacedAt });
  }
  void profileWhenIdle();
}
