import { store } from '../../workspace/active.browser';
import { browserStore } from '../../workspace/browser-store.browser';
import { type Choice, pack } from '../../workspace/bundle/pack.browser';
import { type Imported, unpack } from '../../workspace/bundle/unpack.browser';
import { disk, explainFullDisk } from './host';

export interface TransferApi {
  exportZip(choice: Choice): Promise<Blob>;
  importZip(file: File): Promise<Imported>;
  /** Moves all that the browser keeps into the project. The originals count as deleted. */
  moveToProject(): Promise<Imported>;
}

const zipping = (): Promise<typeof import('../../workspace/bundle/zip')> => import('../../workspace/bundle/zip');

export const transferApi: TransferApi = {
  exportZip: async (choice) => (await zipping()).zipOf(await pack(store, choice)),
  importZip: async (file) =>
    unpack(store, await (await zipping()).bundleIn(file), file.name, await disk).catch(explainFullDisk),
  async moveToProject() {
    const take = async (choice: Choice): Promise<Imported> =>
      unpack(store, await pack(browserStore, choice), 'This browser', await disk).catch(explainFullDisk);
    const flows: Imported['flows'] = [];
    // One at a time, so that a second try brings none twice.
    for (const { id } of (await browserStore.listFlows()).filter(({ deletedAt }) => !deletedAt)) {
      flows.push(...(await take({ only: id, withData: true })).flows);
      await browserStore.setDeleted(id, true);
    }
    return { flows, leftOut: (await take({ withData: true })).leftOut };
  },
};
