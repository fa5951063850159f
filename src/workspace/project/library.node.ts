import { parseLibrary, printLibrary } from '../library-file';
import type { Library } from '../store';
import { LIBRARY, scriptPath, SCRIPTS } from './layout';
import { digest, type Project } from './project.node';

export function readLibrary(project: Project): { library: Library; revision: string } {
  const scripts = project.entries(SCRIPTS).flatMap((entry) => {
    const module = entry.isFile() && /^(\w+)\.py$/.exec(entry.name)?.[1];
    if (!module) return [];
    const path = scriptPath(module);
    return { module, source: project.text(path) ?? '', savedAt: project.stat(path)?.mtimeMs };
  });
  const library = { ...parseLibrary(project.text(LIBRARY), project.at(LIBRARY)), scripts };
  return { library, revision: digest(JSON.stringify(library)) };
}

export const saveLibrary = (project: Project, library: Library, base: string): Promise<boolean> =>
  project.alone('.', () => {
    const { library: before, revision } = readLibrary(project);
    if (revision !== base) return false;
    const sourceIn = ({ scripts }: Library, name: string): string | undefined =>
      scripts.find(({ module }) => module === name)?.source;
    for (const { module } of before.scripts)
      if (sourceIn(library, module) === undefined) project.remove(scriptPath(module));
    for (const { module, source } of library.scripts)
      if (sourceIn(before, module) !== source) project.write(scriptPath(module), source);
    if (printLibrary(library) !== printLibrary(before)) project.write(LIBRARY, printLibrary(library));
    return true;
  });
