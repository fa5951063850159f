import pMap from 'p-map';
import { SluiceError } from '../../errors/sluice-error';
import type { StoredFile } from '../../files/disk';
import type { BlobFile } from '../../files/disk.browser';
import { forgetFlow } from '../flows.browser';
import type { FileRecord } from '../records';
import { flowIdOf, type Store } from '../store';
import { PROJECT_PATHS, type ProjectCalls, type SentChange, STAMP_HEADER } from './calls';
import { type ProjectClient, tellOfChange } from './client.browser';

/** The id's stamp and path, as results.node.ts makes it. */
const pathIn = (fileId: string): string => fileId.slice(flowIdOf(fileId).length + 17);

/** A browser has six connections to a host. */
const A_FEW = { concurrency: 3 };

const changing = <T>(change: Promise<T>): Promise<T> => change.finally(tellOfChange);

const blobIn = (response: Response): Promise<Blob> =>
  response.blob().catch(() => {
    const remedy = 'Check that the Sluice server is running, and that the disk has room.';
    throw new SluiceError({ cause: 'A file of the project could not be fetched.', remedy }, 'failed');
  });

/** The files that have been fetched, of the flow that was used last. */
class Fetched {
  #flowId = '';
  #sources = new Map<string, FileRecord>();
  #tables = new Map<string, { id: string; blob: Promise<Blob | undefined> }>();

  constructor(private readonly client: ProjectClient) {}

  #turnTo(flowId: string): void {
    if (flowId !== this.#flowId) [this.#flowId, this.#sources, this.#tables] = [flowId, new Map(), new Map()];
  }

  known(flowId: string, name: string, stamp?: string): FileRecord | undefined {
    const record = this.#sources.get(name);
    return record?.flowId === flowId && record.stamp === stamp ? record : undefined;
  }

  async source(flowId: string, name: string): Promise<FileRecord | undefined> {
    this.#turnTo(flowId);
    const [sources, known] = [this.#sources, this.#sources.get(name)];
    const query = { flow: flowId, name, ...(known && { stamp: known.stamp }) };
    const response = await this.client.request('GET', PROJECT_PATHS.file, query);
    const stamp = response.headers.get(STAMP_HEADER);
    if (!stamp || stamp === known?.stamp) return stamp ? known : undefined;
    const lastModified = Date.parse(response.headers.get('last-modified') ?? '');
    const record = { flowId, name, stamp, blob: new File([await blobIn(response)], name, { lastModified }) };
    sources.set(name, record);
    return record;
  }

  table(id: string): Promise<Blob | undefined> {
    this.#turnTo(flowIdOf(id));
    const [tables, known] = [this.#tables, this.#tables.get(pathIn(id))];
    if (known?.id === id) return known.blob;
    const blob = this.client
      .request('GET', PROJECT_PATHS.bytes, { id })
      .then((response) => (response.status === 204 ? undefined : blobIn(response)));
    tables.set(pathIn(id), { id, blob });
    blob.catch(() => tables.delete(pathIn(id)));
    return blob;
  }
}

/** A project folder, by way of `sluice serve`. */
export function projectStore(client: ProjectClient): Store {
  const [calls, fetched] = [client.calls<ProjectCalls>(), new Fetched(client)];
  const keys = new Map<string, string>();
  /** A file that is read just before it is replaced must give its old bytes. */
  const inTurn = <T>(flowId: string, name: string, work: () => Promise<T>): Promise<T> =>
    navigator.locks.request(`sluice-file-${flowId}/${name}`, work);
  const readFile: Store['readFile'] = (flowId, name) => inTurn(flowId, name, () => fetched.source(flowId, name));
  const saveFile = ({ flowId, name, stamp, blob }: FileRecord): Promise<void> =>
    inTurn(flowId, name, async () => {
      await client.request('PUT', PROJECT_PATHS.file, { flow: flowId, name, stamp }, { body: blob });
      // The user's own file serves until this is back, and may be changed after that.
      await fetched.source(flowId, name);
    });
  return {
    listFlows: calls.listFlows,
    readFlow: calls.readFlow,
    saveFlow: (...args) => changing(calls.saveFlow(...args)),
    setDeleted: (...args) => changing(calls.setDeleted(...args)),
    purgeFlow: (id) => changing(calls.purgeFlow(id)).then(() => forgetFlow(id)),

    fileNames: calls.fileNames,
    readFile,
    async readFiles(flowId, names) {
      const stamps = new Map(Object.entries(names.length > 0 ? await calls.stamps(flowId) : {}));
      return pMap(names, (name) => fetched.known(flowId, name, stamps.get(name)) ?? readFile(flowId, name), A_FEW);
    },
    async saveFiles(records) {
      await changing(pMap(records, saveFile, A_FEW));
    },
    async deleteFiles(flowId, names) {
      await changing(pMap(names, (name) => inTurn(flowId, name, () => calls.deleteFile(flowId, name)), A_FEW));
    },

    listRuns: calls.listRuns,
    texts: (flowId) => ({
      keepsHistory: true,
      list: (folder) => calls.list(flowId, folder),
      text: (path) => calls.text(flowId, path),
    }),
    paths: calls.paths,
    fileId: calls.fileId,
    bytes: (id) => fetched.table(id),
    readTogether: (read) => read(),

    async hold(flowId, work) {
      const key = crypto.randomUUID();
      const connection = await client.request('POST', PROJECT_PATHS.hold, { flow: flowId, key });
      keys.set(flowId, key);
      try {
        return await work();
      } finally {
        keys.delete(flowId);
        await calls.release(key).catch(() => undefined);
        await connection.body?.cancel().catch(() => undefined);
      }
    },

    async commit(flowId, changes, subject, disk) {
      const [key = '', files, sent] = [keys.get(flowId), [] as StoredFile[], [] as SentChange[]];
      for (const change of changes) {
        if ('content' in change && typeof change.content !== 'string') {
          const { content, ...rest } = change;
          if (!files.includes(content)) {
            const query = { key, upload: String(files.push(content) - 1) };
            await client.request('PUT', PROJECT_PATHS.upload, query, { body: (content as BlobFile).blob });
          }
          sent.push({ ...rest, upload: files.indexOf(content) });
        } else sent.push(change);
      }
      await changing(calls.commit(key, sent, subject));
      await Promise.allSettled(files.map(async (file) => disk?.remove(file)));
    },

    readLibrary: async () => (await calls.readLibrary()).library,
    async editLibrary(edit) {
      for (;;) {
        const { library, revision } = await calls.readLibrary();
        const result = edit(library);
        if (await changing(calls.saveLibrary(library, revision))) return result;
      }
    },
  };
}
