import { rmSync } from 'node:fs';
import * as z from 'zod';
import type { Flow } from '../flow/flow';
import { checkedFlow } from '../flow/flow-file';
import { libraryShape } from '../workspace/library-file';
import type { ProjectCalls } from '../workspace/project/calls';
import { fileNames, filePath, fileStamps } from '../workspace/project/files.node';
import { flowRecord, saveFlow, setDeleted } from '../workspace/project/flows.node';
import { isWorkspacePath } from '../workspace/project/layout';
import { readLibrary, saveLibrary } from '../workspace/project/library.node';
import { digest, type Project } from '../workspace/project/project.node';
import { fileIdAt, listFlows, listRuns, textsOf, workspacePaths } from '../workspace/project/results.node';
import { timesIn } from '../workspace/project/times.node';
import type { Library } from '../workspace/store';
import type { Holds } from './holds';
import { purgeFlow } from './tidying';

/** For each call: the shape of its arguments, and what it does. */
export type Handlers<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => Promise<infer Result>
    ? [z.ZodType<Args>, (...args: Args) => Result | Promise<Result>]
    : never;
};

const text = z.string();
const path = text.refine(isWorkspacePath, "a path in a flow's results");
const like = path.optional();
const change = z.union([
  z.strictObject({ path, content: text, like }),
  z.strictObject({ path, upload: z.int(), like }),
  z.strictObject({ path, copyOf: path }),
  z.strictObject({ path, movedFrom: path }),
  z.strictObject({ path, remove: z.literal(true) }),
]);
const scripts = z.array(z.object({ module: text.regex(/^\w+$/), source: text }));
const library = z.custom<Library>((value) => libraryShape.extend({ scripts }).safeParse(value).success);
const flowShape = z.custom<Flow>((value) => checkedFlow(value, 'The flow'));

export const projectCalls = (project: Project, holds: Holds, schedules: () => object): Handlers<ProjectCalls> => ({
  stamp: [z.tuple([]), async () => digest(JSON.stringify([await timesIn(project), schedules()]))],
  listFlows: [z.tuple([]), () => listFlows(project)],
  readFlow: [
    z.tuple([text]),
    (id) => {
      const record = flowRecord(project, id);
      return { record, stamps: fileStamps(project, id, record?.flow) };
    },
  ],
  saveFlow: [z.tuple([text, flowShape, z.number()]), (...args) => saveFlow(project, ...args)],
  setDeleted: [z.tuple([text, z.boolean()]), (...args) => setDeleted(project, ...args)],
  purgeFlow: [z.tuple([text]), (id) => purgeFlow(project, id)],
  fileNames: [z.tuple([text]), (id) => fileNames(project, id)],
  stamps: [z.tuple([text]), (id) => fileStamps(project, id)],
  deleteFile: [z.tuple([text, text]), (id, name) => rmSync(project.at(filePath(id, name)), { force: true })],
  listRuns: [z.tuple([text, z.int()]), (...args) => listRuns(project, ...args)],
  list: [z.tuple([text, text]), (id, folder) => textsOf(project, id).list(folder)],
  text: [z.tuple([text, path]), (id, at) => textsOf(project, id).text(at)],
  paths: [z.tuple([text]), (id) => workspacePaths(project, id)],
  fileId: [z.tuple([text, path]), (id, at) => holds.noteRead(id, at).then(() => fileIdAt(project, id, at))],
  commit: [z.tuple([text, z.array(change), text]), (...args) => holds.commit(...args)],
  release: [z.tuple([text]), (key) => holds.release(key)],
  readLibrary: [z.tuple([]), () => readLibrary(project)],
  saveLibrary: [z.tuple([library, text]), (...args) => saveLibrary(project, ...args)],
});
