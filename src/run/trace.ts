import type { Progress, Step } from './results';

/** A job's steps: what is shown while it runs, and what is recorded of it. */
export class Trace {
  readonly steps: Step[] = [];
  readonly #open: { step: Step; share: number }[] = [];
  #done = 0;

  constructor(private readonly onProgress?: (progress: Progress) => void) {}

  /** `share` is the step's part of the whole job, for the progress bar. A step inside another is timed apart. */
  async step<T>(about: Pick<Step, 'label' | 'node'>, share: number, work: () => Promise<T>): Promise<T> {
    const step: Step = { ...about, milliseconds: 0, statements: [] };
    const started = performance.now();
    this.#open.push({ step, share });
    this.advance(0);
    try {
      return await work();
    } finally {
      const elapsed = performance.now() - started;
      this.#open.pop();
      this.#done += share;
      step.milliseconds += elapsed;
      const outer = this.#open.at(-1);
      if (outer) outer.step.milliseconds -= elapsed;
      this.steps.push(step);
    }
  }

  /** Says how far the current step has come, from 0 to 1. */
  advance(fraction: number, detail?: string): void {
    const current = this.#open.at(-1);
    if (!current) return;
    const { label, node } = current.step;
    this.onProgress?.({ label, node, detail, fraction: Math.min(1, this.#done + current.share * fraction) });
  }

  get current(): Step | undefined {
    return this.#open.at(-1)?.step;
  }

  note(statement: string): void {
    this.current?.statements.push(statement);
  }
}
