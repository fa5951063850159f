import { proxy } from 'comlink';
import { useMemo, useState } from 'react';
import { isCancellation, type Problem, problemOf, SluiceError } from '../../errors/sluice-error';
import { readTables, tableNamed } from '../../workspace/tables.browser';
import type { Flow } from '../../flow/flow';
import { stampOf } from '../../flow/source-files';
import type { OnColumns } from '../../profile/columns';
import type { ColumnProfile } from '../../profile/types';
import type { Progress } from '../../run/results';
import type { ProfileRecord, ProfileSubject } from '../../workspace/records';
import { readProfile } from '../../workspace/profiles.browser';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { flowRef, useFlow } from '../state/flow-store';
import { useStored } from '../state/stored';
import { unlessCancelled } from './cancel';
import { type ProfileRequest, useCellLimit } from './store';

export interface Report {
  /** While the job runs again, it is the earlier one. */
  record?: ProfileRecord;
  /** Why there is no profile. */
  problem?: Problem;
  isWaiting: boolean;
  progress?: Progress;
  /** The columns that the running job has finished. */
  firstColumns: ColumnProfile[];
  retry: () => void;
}

type UnderWay = Pick<Report, 'progress' | 'firstColumns'> & { job?: symbol };

const CANCELLED: Problem = { cause: 'Profiling was cancelled.', remedy: 'The flow is as it was.' };

export const problemOfJob = (error: unknown): Problem => (isCancellation(error) ? CANCELLED : problemOf(error));

async function subjectOf(asked: Exclude<ProfileRequest, { record: string }>, flowId: string): Promise<ProfileSubject> {
  if ('source' in asked) return asked;
  const table = tableNamed(await readTables(flowId), asked.table);
  if (table) return { stored: table.id };
  throw new SluiceError({ cause: `This flow has no table ${asked.table}.`, remedy: 'Run it, or choose another.' });
}

async function fetchRecord(
  asked: ProfileRequest,
  onProgress: (progress: Progress) => void,
  onColumns: OnColumns,
): Promise<ProfileRecord> {
  if (!('record' in asked)) {
    const of = flowRef();
    return engine().profile(
      of,
      await subjectOf(asked, of.id),
      useCellLimit.getState(),
      proxy(onProgress),
      proxy(onColumns),
    );
  }
  const record = await readProfile(asked.record);
  if (record?.waiting) return engine().profileWaiting(record.id, useCellLimit.getState(), proxy(onProgress));
  if (record) return record;
  throw new SluiceError({ cause: 'This browser no longer has that report.', remedy: 'Choose a table to profile.' });
}

function readingOf(asked: ProfileRequest | undefined, flow: Flow, files: Record<string, string>): string {
  const node = asked && 'source' in asked ? flow.nodes.find(({ name }) => name === asked.source) : undefined;
  return JSON.stringify(node ? [stampOf(node, files), node.read, node.types, node.fileColumn] : []);
}

/** A profile, made again whenever its rows, or the way to read them, change. `asked` must keep its identity. */
export function useReport(asked: ProfileRequest | undefined): Report {
  const id = useFlow((state) => state.id);
  const reading = useFlow(({ flow, files }) => readingOf(asked, flow, files));
  const table = asked && 'table' in asked ? asked.table : undefined;
  const stored = useStored(
    async () => (table === undefined ? undefined : tableNamed(await readTables(id), table)?.id),
    [id, table],
  );
  const [{ progress, firstColumns }, setUnderWay] = useState<UnderWay>({ firstColumns: [] });
  const load = useMemo(
    () =>
      asked &&
      (() => {
        const job = Symbol();
        setUnderWay({ job, firstColumns: [] });
        // A job that was replaced may still be heard from.
        const update = (change: (now: UnderWay) => Partial<UnderWay>): void =>
          setUnderWay((now) => (now.job === job ? { ...now, ...change(now) } : now));
        const onProgress = (reached: Progress): void => update(() => ({ progress: reached }));
        const onColumns: OnColumns = (more) => update((now) => ({ firstColumns: [...now.firstColumns, ...more] }));
        return unlessCancelled(fetchRecord(asked, onProgress, onColumns));
      }),
    // oxlint-disable-next-line react/exhaustive-deps -- The job reads these from the stores.
    [asked, reading, stored],
  );
  const { value: record, error, isWaiting, retry } = useLoaded(load);
  const failure = error === undefined ? record?.problem : problemOfJob(error);
  return {
    record,
    problem: isWaiting ? undefined : failure,
    isWaiting,
    progress,
    firstColumns: isWaiting ? firstColumns : [],
    retry,
  };
}
