// The workspaces of a project's flows.
import { OWN, runPath, undoPath } from '../../run/workspace/layout';
import { readRun, type RunRecord, sessionsIn } from '../../run/workspace/runs';
import type { Workspace } from '../../run/workspace/workspace';
import { OutputFolder } from '../output-folder.node';
import { flowIdOf, type ListedFlow, type ListedRuns } from '../store';
import { flowRecords } from './flows.node';
import { isWorkspacePath, resultsFolder } from './layout';
import type { Project } from './project.node';

export const textsOf = (project: Project, id: string): Pick<Workspace, 'list' | 'text'> => ({
  list: async (folder) => project.entries(`${resultsFolder(id)}/${folder}`).map(({ name }) => name),
  text: async (path) => project.text(`${resultsFolder(id)}/${path}`),
});

export const workspacePaths = (project: Project, id: string): string[] =>
  project.walk(resultsFolder(id)).filter(isWorkspacePath);

/** Takes the lock that `sluice run` takes. A run follows links, so a workspace that has any is refused. */
export function holdResults<T>(
  project: Project,
  id: string,
  options: Parameters<typeof OutputFolder.hold>[1],
  work: (folder: OutputFolder) => Promise<T>,
): Promise<T> {
  project.walk(resultsFolder(id), 'refuse');
  return OutputFolder.hold(project.at(resultsFolder(id)), options, work);
}

/** Finishes or takes back a commit that was cut short, unless its run is still alive. */
export async function recover(project: Project, id: string, onNote: (text: string) => void): Promise<void> {
  const claims = project.entries(`${resultsFolder(id)}/${OWN}`).filter(({ name }) => name.startsWith('run-'));
  if (claims.length > 0) await holdResults(project, id, { onNote }, async () => undefined);
}

export function fileIdAt(project: Project, id: string, path: string): string | undefined {
  const stamp = project.stamp(`${resultsFolder(id)}/${path}`);
  return stamp && `${id}_${stamp}${Buffer.from(path).toString('hex')}`;
}

/** A file that the last load replaced is still there, for an undo. */
export function pathOfFileId(project: Project, fileId: string): string | undefined {
  const id = flowIdOf(fileId);
  const [stamp, hex] = [fileId.slice(id.length + 1, id.length + 17), fileId.slice(id.length + 17)];
  const path = Buffer.from(hex, 'hex').toString();
  return [path, undoPath(path)].map((one) => `${resultsFolder(id)}/${one}`).find((one) => project.stamp(one) === stamp);
}

const lastRuns = new Map<string, { stamp?: string; run: ListedFlow['lastRun'] }>();

/** A record is large, so its few figures are remembered. */
async function lastRunOf(project: Project, id: string): Promise<ListedFlow['lastRun']> {
  const session = (await sessionsIn(textsOf(project, id))).at(-1);
  if (session === undefined) return undefined;
  const path = `${resultsFolder(id)}/${runPath(session)}`;
  const [key, stamp] = [`${project.path} ${id}`, `${session} ${project.stamp(path)}`];
  if (lastRuns.get(key)?.stamp !== stamp) {
    const run = await readRun(textsOf(project, id), session);
    const figures = run && { startedAt: run.startedAt, status: run.status, summary: run.summary, undone: run.undone };
    lastRuns.set(key, { stamp, run: figures });
  }
  return lastRuns.get(key)?.run;
}

export const listFlows = (project: Project): Promise<ListedFlow[]> =>
  Promise.all(
    flowRecords(project).map(async (record) => ({
      ...record,
      lastRun: await lastRunOf(project, record.id).catch(() => undefined),
    })),
  );

async function* newestFirst(project: Project, flowId: string): AsyncGenerator<RunRecord, undefined> {
  const texts = textsOf(project, flowId);
  for (const session of (await sessionsIn(texts)).toReversed()) {
    const run = await readRun(texts, session);
    if (run) yield { ...run, flowId };
  }
}

/** It reads each flow's newest run, and then only those that it lists. */
export async function listRuns(project: Project, only: string, most: number): Promise<ListedRuns> {
  const flows = flowRecords(project).filter(({ deletedAt }) => deletedAt === undefined);
  const queues = flows.filter(({ id }) => !only || id === only).map(({ id }) => newestFirst(project, id));
  const heads = await Promise.all(queues.map(async (rest) => ({ rest, run: (await rest.next()).value })));
  const runs: RunRecord[] = [];
  while (runs.length < most) {
    const [head] = heads.sort((a, b) => (b.run?.startedAt ?? 0) - (a.run?.startedAt ?? 0));
    if (!head?.run) break;
    runs.push(head.run);
    head.run = (await head.rest.next()).value;
  }
  return { runs, names: Object.fromEntries(flows.map(({ id, flow }) => [id, flow.name])) };
}
