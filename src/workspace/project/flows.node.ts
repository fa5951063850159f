import { utimesSync } from 'node:fs';
import { SluiceError } from '../../errors/sluice-error';
import { emptyFlow, type Flow } from '../../flow/flow';
import { assertFlowSize, parseAsWritten, printFlow } from '../../flow/flow-file';
import { OWN } from '../../run/workspace/layout';
import type { FlowRecord } from '../records';
import { flowFolder, flowPath, FLOWS, isFlowId } from './layout';
import type { Project } from './project.node';

/** The coarsest step of time that a disk keeps. */
const COARSE = 2000;

export const deletedPath = (id: string): string => `${flowFolder(id)}/${OWN}/deleted`;

export const flowIds = (project: Project): string[] =>
  project.entries(FLOWS).flatMap((entry) => (entry.isDirectory() && isFlowId(entry.name) ? entry.name : []));

const parsedFlows = new Map<string, { text: string; flow: Flow }>();

/** Its revision is its file's time, so a change by git or by hand counts as one. */
export function flowRecord(project: Project, id: string): FlowRecord | undefined {
  const [place, found] = [project.at(flowPath(id)), project.stat(flowPath(id))];
  if (!found) return undefined;
  assertFlowSize(found.size, place);
  const [text = '', known] = [project.text(flowPath(id)), parsedFlows.get(place)];
  const flow = known?.text === text ? known.flow : parseAsWritten(text, place);
  parsedFlows.set(place, { text, flow });
  const deletedAt = project.stat(deletedPath(id))?.mtimeMs;
  return { id, flow, revision: found.mtimeMs, updatedAt: found.mtimeMs, deletedAt };
}

/** A flow that cannot be read is listed by its folder's name, and says why when it is opened. */
export const flowRecords = (project: Project): FlowRecord[] =>
  flowIds(project).flatMap((id) => {
    try {
      return flowRecord(project, id) ?? [];
    } catch {
      const deletedAt = project.stat(deletedPath(id))?.mtimeMs;
      return { id, flow: emptyFlow(`${id} (cannot be read)`), revision: 0, updatedAt: Date.now(), deletedAt };
    }
  });

export function existingFlow(project: Project, id: string): Flow {
  const record = flowRecord(project, id);
  if (record && record.deletedAt === undefined) return record.flow;
  const remedy = `Name a folder in ${project.at(FLOWS)}.`;
  throw new SluiceError({ cause: `The project has no flow ${id}.`, remedy });
}

export const saveFlow = (project: Project, id: string, flow: Flow, base: number): Promise<number | undefined> =>
  project.alone(flowFolder(id), () => {
    const [path, text] = [flowPath(id), printFlow(flow)];
    const timeOf = (): number | undefined => project.stat(path)?.mtimeMs;
    // Reading first makes a network drive tell the time that the file has now.
    const [stored, before] = [project.text(path), timeOf()];
    if (stored === text) return before;
    if (before !== undefined && before !== base) return undefined;
    project.write(path, text);
    for (const step of [2, COARSE])
      if (Number(timeOf()) <= Number(before)) utimesSync(project.at(path), new Date(), new Date(Number(before) + step));
    return timeOf();
  });

export function setDeleted(project: Project, id: string, isDeleted: boolean): void {
  if (isDeleted) project.write(deletedPath(id), '');
  else project.remove(deletedPath(id));
}
