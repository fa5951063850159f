import { join } from 'node:path';
import { SluiceError } from '../errors/sluice-error';
import { LocalFile } from '../files/disk.node';
import type { Change } from '../run/workspace/workspace';
import type { OutputFolder } from '../workspace/output-folder.node';
import type { SentChange } from '../workspace/project/calls';
import type { Project } from '../workspace/project/project.node';
import { holdResults } from '../workspace/project/results.node';

interface Hold {
  flowId: string;
  folder: OutputFolder;
  /** The commit that is under way. It ends even if its tab does. */
  commit?: Promise<void>;
  release(): Promise<void>;
}

/** The workspaces that tabs hold for their runs, by the key that each tab made up. */
export class Holds {
  readonly #holds = new Map<string, Hold>();

  constructor(
    private readonly project: Project,
    private readonly onNote: (text: string) => void,
  ) {}

  /** It settles once the lock is taken. */
  take(key: string, flowId: string): Promise<void> {
    return new Promise((taken, refused) => {
      const ended: Promise<void> = holdResults(this.project, flowId, { onNote: this.onNote }, async (folder) => {
        const hold = await new Promise<Hold>((released) => {
          const own: Hold = { flowId, folder, release: () => (released(own), ended) };
          this.#holds.set(key, own);
          taken();
        });
        this.#holds.delete(key);
        await hold.commit?.catch(() => undefined);
      }).catch(refused);
    });
  }

  async release(key: string): Promise<void> {
    await this.#holds.get(key)?.release();
  }

  /** A commit replaces no file that a person has changed since its run read it. */
  async noteRead(flowId: string, path: string): Promise<void> {
    await [...this.#holds.values()].find((hold) => hold.flowId === flowId)?.folder.open(path);
  }

  placeOf(key: string, upload: number): string {
    return join(this.#held(key).folder.scratch, `upload-${upload}`);
  }

  async commit(key: string, sent: readonly SentChange[], subject: string): Promise<void> {
    const [files, changes] = [new Map<number, LocalFile>(), [] as Change[]];
    for (const change of sent) {
      if ('upload' in change) {
        const content = files.get(change.upload) ?? (await LocalFile.open(this.placeOf(key, change.upload)));
        files.set(change.upload, content);
        changes.push({ path: change.path, like: change.like, content });
      } else changes.push(change);
    }
    const hold = this.#held(key);
    await (hold.commit = hold.folder.commit(changes, subject));
  }

  #held(key: string): Hold {
    const hold = this.#holds.get(key);
    if (hold) return hold;
    const cause = 'The connection to the Sluice server broke during the run, so nothing was stored.';
    throw new SluiceError({ cause, remedy: 'Run it again.' }, 'failed');
  }
}
