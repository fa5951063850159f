import { existsSync, realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { Flow } from '../../flow/flow';
import { fileStamps } from './files.node';
import { FLOWS, isFlowId, RESULTS } from './layout';
import { Project } from './project.node';

/** A container may run under a number that has no name. */
export function accountName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    return undefined;
  }
}

function placeInProject(flowFile: string, out: string): { project: Project; flowId: string } | undefined {
  if (!existsSync(flowFile) || !existsSync(out)) return undefined;
  const folder = realpathSync(dirname(resolve(flowFile)));
  const [flowId, project] = [basename(folder), Project.find(dirname(dirname(folder)))];
  if (!project || !isFlowId(flowId) || basename(dirname(folder)) !== FLOWS) return undefined;
  return realpathSync(out) === join(project.path, RESULTS, flowId) ? { project, flowId } : undefined;
}

export const flowIdInProject = (flowFile: string, out: string): string | undefined =>
  placeInProject(flowFile, out)?.flowId;

/** A project's flow that is run into its own results goes by the app's id and stamps. Any other goes by its name. */
export function knownAs(
  flowFile: string,
  flow: Flow,
  { out, inputs = {} }: { out: string; inputs?: object },
): { flowId: string; files?: Record<string, string> } {
  const place = placeInProject(flowFile, out);
  if (!place) return { flowId: flow.name };
  const hasOwnFiles = Object.keys(inputs).length === 0;
  return { flowId: place.flowId, files: hasOwnFiles ? fileStamps(place.project, place.flowId, flow) : {} };
}
