import { isCopyName } from '../../flow/source-files';
import { browserStore as own } from '../browser-store.browser';
import type { Store } from '../store';

const isShared = (name: string): boolean => !isCopyName(name);

/** A copy of a database's table was read with one person's rights, so it stays in their browser. */
export const withOwnCopies = (shared: Store): Store => ({
  ...shared,
  async readFlow(id) {
    const [{ stamps, copies }, stored] = [await own.readFlow(id), await shared.readFlow(id)];
    const ofCopies = Object.entries(stamps).filter(([name]) => isCopyName(name));
    return { ...stored, stamps: { ...stored.stamps, ...Object.fromEntries(ofCopies) }, copies };
  },
  fileNames: async (id) => [...(await own.fileNames(id)).filter(isCopyName), ...(await shared.fileNames(id))],
  readFile: (id, name) => (isCopyName(name) ? own : shared).readFile(id, name),
  async readFiles(id, names) {
    const [copies, files] = [
      await own.readFiles(id, names.filter(isCopyName)),
      await shared.readFiles(id, names.filter(isShared)),
    ];
    return names.map((name) => (isCopyName(name) ? copies : files).shift());
  },
  async saveFiles(records) {
    await shared.saveFiles(records.filter(({ name }) => isShared(name)));
    await own.saveFiles(records.filter(({ name }) => isCopyName(name)));
  },
  async deleteFiles(id, names) {
    await shared.deleteFiles(id, names.filter(isShared));
    await own.deleteFiles(id, names.filter(isCopyName));
  },
});
