// A project folder. An exported zip has the same layout.
import { SluiceError } from '../../errors/sluice-error';
import { OWN } from '../../run/workspace/layout';

export const PROJECT_FILE = 'sluice-project.json';
export const PROJECT_VERSION = 1;
export const LIBRARY = 'library.json';
export const SCRIPTS = 'scripts';
export const FLOWS = 'flows';
export const RESULTS = 'results';
export const FLOW_FILE = 'flow.json';

export const isFlowId = (name: string): boolean => /^[\w-]{1,100}$/.test(name);

export function checkedId(id: string): string {
  if (isFlowId(id)) return id;
  throw new SluiceError({ cause: `"${id}" cannot name a flow's folder.`, remedy: 'Use letters, digits, - and _.' });
}

export const flowFolder = (id: string): string => `${FLOWS}/${checkedId(id)}`;

export const flowPath = (id: string): string => `${flowFolder(id)}/${FLOW_FILE}`;

/** It has the stamps of the flow's files. */
export const manifestPath = (id: string): string => `${flowFolder(id)}/${OWN}/files.json`;

/** The flow's workspace: what `sluice run` has as its output folder. */
export const resultsFolder = (id: string): string => `${RESULTS}/${checkedId(id)}`;

export const scriptPath = (module: string): string => `${SCRIPTS}/${module}.py`;

/** Whether every system takes it for the name of one file that is not hidden. */
const isPlainName = (name: string): boolean => /^(?!\.)[^\p{Cc}/\\:*?"<>|]+(?<![. ])$/u.test(name);

/** Where a source's file lies, below its flow's folder. That is where its name says, if the name stays in there. */
export function dataPath(name: string): string {
  const path = name.replace(/^(\.\/)+/, '');
  if (path.split('/').every(isPlainName) && path.toLowerCase() !== FLOW_FILE) return path;
  return `${OWN}/files/${encodeURIComponent(name).replaceAll('.', '%2E').replaceAll('*', '%2A')}`;
}

/** The reverse of `dataPath`. Nothing for a path that it cannot give. */
export function dataName(path: string): string | undefined {
  try {
    const name = path.startsWith(`${OWN}/files/`) ? decodeURIComponent(path.slice(`${OWN}/files/`.length)) : path;
    return dataPath(name) === path ? name : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a run could have written it. A lock, a journal or a way out of the folder is none. */
export const isWorkspacePath = (path: string): boolean =>
  /^(\.sluice\/(state\.json$|(runs|ledgers|undo)\/)|(?!\.sluice))/i.test(path) &&
  path.split('/').every((part) => /^(?!\.+$)[^\p{Cc}\\:]+$/u.test(part));
