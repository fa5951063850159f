import { createHash, randomUUID } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { copyFile, lstat } from 'node:fs/promises';
import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SluiceError } from '../../errors/sluice-error';
import { isMatch } from '../../files/patterns';
import type { Flow } from '../../flow/flow';
import { entriesOf } from '../../flow/source-files';
import { hasRole } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { idOf } from '../../nodes/stewardship';
import { hasLoaded, type RunRecord } from '../../run/workspace/runs';
import { filePath, saveFile } from '../../workspace/project/files.node';
import { type Arrival, stampOf } from './inbox';
import type { ScheduleProgress } from './progress';
import type { ScheduledDelivery } from './schedule';
import { type LockedFlow, recordProblem, runFor, runScheduled, type Work } from './scheduled-run';

/** The file was changed or taken away after all, so its turn has not come. */
export class StillChanging extends Error {}

export function sourceOf({ source }: ScheduledDelivery, flow: Flow): SourceNode {
  const node = flow.nodes.find(
    (one) => hasRole(one, 'source') && idOf(one) === source && entriesOf(one as SourceNode).length > 0,
  );
  if (node) return node;
  const remedy = 'Give that source a file, or choose another.';
  throw new SluiceError({ cause: `The flow has no source ${source} that reads a file.`, remedy, quotesNoData: true });
}

/** It takes the place of a source's one file, and joins those of a source with several. */
function nameFor({ name }: Arrival, source: SourceNode): string | undefined {
  if (!source.files?.length) return source.file;
  const homes = entriesOf(source).map((entry) => [posix.join(posix.dirname(entry), name), entry] as const);
  return homes.find(([path, entry]) => isMatch(path, entry))?.[0];
}

async function assertUnchanged({ place, stamp }: Arrival): Promise<void> {
  if ((await lstat(place).then(stampOf, () => undefined)) !== stamp) throw new StillChanging();
}

async function digestOf(arrival: Arrival): Promise<string> {
  const hash = createHash('sha256').setEncoding('hex');
  await pipeline(createReadStream(arrival.place), hash).finally(() => assertUnchanged(arrival));
  return hash.read() as string;
}

/** The delivery becomes the source's file, so that whoever opens the flow can fix its errors. */
async function load(arrival: Arrival, source: SourceNode, work: Work, held: LockedFlow): Promise<RunRecord> {
  const [{ project, id }, name] = [held, nameFor(arrival, source)];
  if (name === undefined) {
    const cause = `${arrival.name} is none of the files that ${source.name} reads: ${entriesOf(source).join(', ')}.`;
    return recordProblem(
      { cause, remedy: 'Give that source a pattern that finds it.', quotesNoData: true },
      work,
      held,
    );
  }
  const isNew = !project.stat(filePath(id, name));
  await saveFile(project, { flowId: id, name, stamp: randomUUID() }, (place) =>
    copyFile(arrival.place, place, constants.COPYFILE_FICLONE).finally(() => assertUnchanged(arrival)),
  );
  const run = await runScheduled({ ...work, keptAs: name }, held);
  // Among several files, one that cannot be read would keep all later ones from loading.
  if (isNew && source.files && !run.summary) project.remove(filePath(id, name));
  return run;
}

/** Loads a file unless its bytes were loaded before. It gives no run for a file that was only put there again. */
export async function take(
  arrival: Arrival,
  delivery: ScheduledDelivery,
  progress: ScheduleProgress,
  held: LockedFlow,
): Promise<{ run?: RunRecord; progress: ScheduleProgress }> {
  const [{ name, stamp }, digest] = [arrival, await digestOf(arrival)];
  const work = { key: `${name} ${digest}`, delivery: name };
  const twins = progress.taken.filter((one) => one.isLoaded && one.digest === digest);
  const repeat = {
    cause: `${name} has the same bytes as ${twins[0]?.name}, which was loaded already.`,
    remedy: 'Ask for the right file.',
    quotesNoData: true,
  } as const;
  const run = twins.some((one) => one.name === name)
    ? undefined
    : ((await runFor(work, held, progress.session)) ??
      (await (twins.length > 0
        ? recordProblem(repeat, work, held)
        : load(arrival, sourceOf(delivery, held.flow), work, held))));
  const isLoaded = twins.length > 0 || (run !== undefined && hasLoaded(run));
  const taken = [...progress.taken.filter((one) => one.name !== name), { name, stamp, digest, isLoaded }];
  return { run, progress: { ...progress, taken, hasCome: progress.hasCome || twins.length === 0 } };
}
