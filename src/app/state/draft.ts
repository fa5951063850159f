import { proxy } from 'comlink';
import { create } from 'zustand';
import type { Problem } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { filesAmong, filesOf } from '../../flow/source-files';
import { store } from '../../workspace/active.browser';
import { carryConsent } from '../../workspace/consented-flow.browser';
import { copyFlow } from '../../workspace/copy-flow.browser';
import { markOpen } from '../../workspace/flows.browser';
import type { FlowRecord, HeldFile } from '../../workspace/records';
import { engine } from '../engine/client';
import { storageProblem } from './storage-problem';

type UnstoredFile = HeldFile & { problem?: Problem };

interface Unsaved {
  draft: Draft;
  /** Set where storing has failed. Without it, storing is under way. */
  problem?: Problem;
}

/** The flows of which this tab holds something that is not stored yet, by id. They stay here when they are closed. */
export const useUnsaved = create<Record<string, Unsaved>>()(() => ({}));

/** A flow as this tab has it. It stores every change at once, and keeps whatever could not be stored. */
export class Draft {
  flow: Flow;
  /** The files that are not stored yet, by name. */
  readonly files = new Map<string, UnstoredFile>();
  #stored?: Flow;
  #revision: number;
  #isWriting = false;
  #problem?: Problem;
  #unmark?: () => void;

  constructor(
    readonly id: string,
    /** A flow that was never stored has revision 0. */
    { flow, revision }: Pick<FlowRecord, 'flow' | 'revision'>,
    /** Another tab saved first, so this version was stored as a new flow. */
    readonly onConflict: (original: Draft, copy: Draft) => void,
  ) {
    this.flow = flow;
    this.#revision = revision;
    if (revision > 0) this.#stored = flow;
  }

  get isSaved(): boolean {
    return this.flow === this.#stored && this.#neededFiles.length === 0;
  }

  get #neededFiles(): UnstoredFile[] {
    return filesAmong(filesOf(this.flow), [...this.files.keys()]).flatMap((name) => this.files.get(name) ?? []);
  }

  /** Takes over what another tab has saved, unless that would drop a change made here. */
  follow({ flow, revision }: FlowRecord): boolean {
    if (revision <= this.#revision || this.#isWriting || this.flow !== this.#stored) return false;
    this.flow = this.#stored = flow;
    this.#revision = revision;
    return true;
  }

  async save(flow = this.flow): Promise<void> {
    this.flow = flow;
    if (this.#isWriting) return;
    this.#isWriting = true;
    this.#report();
    try {
      while (this.flow !== this.#stored) await this.#write(this.flow);
      this.#problem = undefined;
    } catch (error) {
      this.#problem = storageProblem(error);
    }
    this.#isWriting = false;
    this.#report();
  }

  /** The engine can use the files at once. The promise settles when they are stored, or when that has failed. */
  async addFiles(given: readonly HeldFile[], after?: Promise<unknown>): Promise<void> {
    if (given.length === 0) return;
    const files = given.map(({ name, stamp, blob }): UnstoredFile => ({ name, stamp, blob }));
    for (const file of files) this.files.set(file.name, file);
    this.#report();
    try {
      await engine().addFiles(this.id, files, after && proxy(() => Promise.allSettled([after]).then(() => undefined)));
      for (const file of files) if (this.files.get(file.name) === file) this.files.delete(file.name);
    } catch (error) {
      const problem = storageProblem(error);
      for (const file of files) file.problem = problem;
    }
    this.#report();
  }

  async removeFiles(names: readonly string[]): Promise<void> {
    for (const name of names) this.files.delete(name);
    this.#report();
    await engine().removeFiles(this.id, names);
  }

  async retry(): Promise<void> {
    const failed = this.#neededFiles.filter(({ problem }) => problem);
    await Promise.all([this.save(), this.addFiles(failed)]);
  }

  /** Gives up what is not stored. */
  discard(): void {
    this.#stored = this.flow;
    this.files.clear();
    this.#report();
  }

  async #write(flow: Flow): Promise<void> {
    if (this.#stored) await carryConsent({ id: this.id, flow: this.#stored }, flow);
    const revision = await store.saveFlow(this.id, flow, this.#revision);
    if (revision !== undefined) {
      this.#stored = flow;
      this.#revision = revision;
      return;
    }
    const name = `${flow.name} (my changes)`;
    const copied = await copyFlow(this.id, { ...flow, name }, this.#neededFiles);
    const copy = new Draft(copied.id, copied, this.onConflict);
    if (this.flow !== flow) void copy.save({ ...this.flow, name });
    void copy.addFiles([...this.files.values()]);
    this.discard();
    this.onConflict(this, copy);
  }

  #report(): void {
    const { [this.id]: _, ...others } = useUnsaved.getState();
    if (this.isSaved) {
      this.#unmark?.();
      this.#unmark = undefined;
      return useUnsaved.setState(others, true);
    }
    this.#unmark ??= markOpen(this.id);
    const fileProblem = this.#neededFiles.find(({ problem }) => problem)?.problem;
    useUnsaved.setState({ [this.id]: { draft: this, problem: this.#problem ?? fileProblem } });
  }
}
