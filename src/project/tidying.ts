import { filesAmong, filesOf } from '../flow/source-files';
import { HISTORY, OWN } from '../run/workspace/layout';
import { filePath, fileNames, ownFiles } from '../workspace/project/files.node';
import { flowRecord } from '../workspace/project/flows.node';
import { flowFolder, resultsFolder } from '../workspace/project/layout';
import type { Project } from '../workspace/project/project.node';
import { holdResults } from '../workspace/project/results.node';
import { DAY, DELETED_KEPT_FOR } from '../workspace/store';
import { readSchedule, schedulePath } from './schedules/stored';

const OLD_TABLE = /^E\$_.*\.\d+(-\d+)?\.\w+$/;

/** It is refused while the flow is being run. */
export async function purgeFlow(project: Project, id: string): Promise<void> {
  await holdResults(project, id, {}, async () => project.remove(flowFolder(id)));
  for (const path of [resultsFolder(id), schedulePath(id)]) project.remove(path);
}

/** Frees a flow that was deleted over a day ago, or else its old error tables and the files that it no longer reads. */
export async function tidyFlow(project: Project, id: string, now = Date.now()): Promise<void> {
  const record = flowRecord(project, id);
  if (!record) return;
  if (now - (record.deletedAt ?? now) > DELETED_KEPT_FOR) return purgeFlow(project, id);
  const removeOlder = (days: number, paths: string[]): void => {
    for (const path of paths) if (now - (project.stat(path)?.mtimeMs ?? now) > days * DAY) project.remove(path);
  };
  const fitting = (folder: string, name: RegExp): string[] =>
    project
      .entries(folder)
      .flatMap((entry) => (entry.isFile() && name.test(entry.name) ? `${folder}/${entry.name}` : []));
  removeOlder(project.settings().keepDays, fitting(`${resultsFolder(id)}/${HISTORY}`, OLD_TABLE));
  removeOlder(1, fitting(`${flowFolder(id)}/${OWN}`, /\.draft$/));
  // Someone may have the flow open, and undo an edit.
  if (now - record.updatedAt < DAY) return;
  const read = filesAmong(
    [record.flow, readSchedule(project, id)?.flow ?? []].flat().flatMap(filesOf),
    fileNames(project, id),
  );
  const needed = new Set(read.map((name) => filePath(id, name).toLowerCase()));
  const own = ownFiles(project, id).map((name) => filePath(id, name));
  removeOlder(
    1,
    own.filter((path) => !needed.has(path.toLowerCase())),
  );
}
