// The files of a flow's sources. They lie beside the flow's file, where `sluice run` looks for them.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Flow } from '../../flow/flow';
import { filesOf } from '../../flow/source-files';
import { OWN } from '../../run/workspace/layout';
import { asJson, parsed } from '../../run/workspace/state';
import { dataName, dataPath, flowFolder, manifestPath } from './layout';
import { digest, type Project } from './project.node';

/** By `dataPath`, each file that Sluice put there: the stamp that it was given, and the disk's. */
type Manifest = Map<string, { stamp: string; onDisk?: string }>;

export const filePath = (id: string, name: string): string => `${flowFolder(id)}/${dataPath(name)}`;

const manifestOf = (project: Project, id: string): Manifest =>
  new Map(Object.entries(parsed<Record<string, { stamp: string }>>(project.text(manifestPath(id))) ?? {}));

/** A file that another program put there, or changed, gets a stamp of its own. */
export function stampOfFile(project: Project, id: string, name: string, manifest?: Manifest): string | undefined {
  if (!project.stat(filePath(id, name))?.isFile()) return undefined;
  const [path, onDisk] = [dataPath(name), project.stamp(filePath(id, name))];
  const known = (manifest ?? manifestOf(project, id)).get(path);
  return known && known.onDisk === onDisk ? known.stamp : digest(`${id} ${path} ${onDisk}`);
}

export const fileNames = (project: Project, id: string): string[] =>
  project.walk(flowFolder(id)).flatMap((path) => dataName(path) ?? []);

export function fileStamps(project: Project, id: string, flow?: Flow): Record<string, string> {
  const [manifest, names] = [manifestOf(project, id), fileNames(project, id)];
  const spelled = flow ? filesOf(flow).filter((name) => names.includes(dataPath(name))) : [];
  const stamps = [...names, ...spelled].map((name) => [name, stampOfFile(project, id, name, manifest)]);
  return Object.fromEntries(stamps.filter(([, stamp]) => stamp));
}

/** `fill` writes the new file, under a hidden name. */
export async function saveFile(
  project: Project,
  { flowId, name, stamp }: { flowId: string; name: string; stamp: string },
  fill: (place: string) => Promise<void>,
): Promise<void> {
  const draft = `${flowFolder(flowId)}/${OWN}/${randomUUID()}.draft`;
  const places = [project.at(draft), project.at(filePath(flowId, name))] as const;
  for (const place of places) mkdirSync(dirname(place), { recursive: true });
  try {
    await fill(places[0]);
    await project.alone(flowFolder(flowId), () => {
      const manifest = manifestOf(project, flowId).set(dataPath(name), { stamp, onDisk: project.stamp(draft) });
      renameSync(...places);
      project.write(manifestPath(flowId), asJson(Object.fromEntries(manifest)));
    });
  } finally {
    project.remove(draft);
  }
}

/** The names of the files that Sluice put there, and that nobody has changed. */
export const ownFiles = (project: Project, id: string): string[] =>
  [...manifestOf(project, id)].flatMap(([path, { onDisk }]) => {
    const name = dataName(path);
    return name !== undefined && project.stamp(filePath(id, name)) === onDisk ? name : [];
  });
