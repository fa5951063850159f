import { store } from '../../workspace/active.browser';
import { browserStore } from '../../workspace/browser-store.browser';
import { type ExportChoice, pack } from '../../workspace/bundle/pack.browser';
import { type ImportedBundle, unpack } from '../../workspace/bundle/unpack.browser';
import { disk, explainFullDisk } from './host';

export interface TransferApi {
  exportZip(choice: ExportChoice): Promise<Blob>;
  importZip(file: File): Promise<ImportedBundle>;
  /** Moves all that the browser keeps into the project. The originals count as deleted. */
  moveToProject(): Promise<ImportedBundle>;
}

const zipping = (): Promise<typeof import('../../workspace/bundle/zip')> => import('../../workspace/bundle/zip');

export const transferApi: TransferApi = {
  exportZip: async (choice) => (await zipping()).zipOf(await pack(store, choice)),
  importZip: async (file) =>
    unpack(store, await (await zipping()).bundleIn(file), file.name, await disk).catch(explainFullDisk),
  async moveToProject() {
    const take = async (choice: ExportChoice): Promise<ImportedBundle> =>
      unpack(store, await pack(browserStore, choice), 'This browser', await disk).catch(explainFullDisk);
    const flows: ImportedBundle['flows'] = [];
    // One at a time, so that a second try brings none twice.
    for (const { id } of (await browserStore.listFlows()).filter(({ deletedAt }) => !deletedAt)) {
      flows.push(...(await take({ only: id, withData: true })).flows);
      await browserStore.setDeleted(id, true);
    }
    return { flows, leftOut: (await take({ withData: true })).leftOut };
  },
};
