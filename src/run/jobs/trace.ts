import type { Progress, Step } from '../results';

interface OpenStep {
  step: Step;
  share: number;
  /** How far it was at the last report. */
  told: number;
  /** Which of its equal parts it is at. */
  part?: { index: number; count: number; detail: string };
}

/** Each report draws the page anew, so a step makes one only when it has come this much further, or has a new detail. */
const LEAST_GAIN = 0.01;

/** A job's steps: what is shown while it runs, and what is recorded of it. */
export class Trace {
  readonly steps: Step[] = [];
  readonly #open: OpenStep[] = [];
  #done = 0;

  constructor(private readonly onProgress?: (progress: Progress) => void) {}

  /** `share` is the step's part of the whole job, for the progress bar. A step inside another is timed apart. */
  async step<T>(about: Pick<Step, 'label' | 'node'>, share: number, work: () => Promise<T>): Promise<T> {
    const step: Step = { ...about, milliseconds: 0, statements: [] };
    const started = performance.now();
    this.#open.push({ step, share, told: -1 });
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

  /** Says how far the current step has come, from 0 to 1, or else its current part. */
  advance(fraction: number, detail?: string): void {
    const current = this.#open.at(-1);
    if (!current) return;
    const { step, share, part } = current;
    const whole = part ? (part.index + fraction) / part.count : fraction;
    if (Math.abs(whole - current.told) < LEAST_GAIN && (part || detail === undefined)) return;
    current.told = whole;
    const { label, node } = step;
    this.onProgress?.({
      label,
      node,
      detail: detail ?? part?.detail,
      fraction: Math.min(1, this.#done + share * whole),
    });
  }

  /** Says that the current step goes on to one of its `count` equal parts. */
  startPart(index: number, count: number, detail: string): void {
    const current = this.#open.at(-1);
    if (current) Object.assign(current, { part: { index, count, detail }, told: current.part ? current.told : -1 });
    this.advance(0);
  }

  get current(): Step | undefined {
    return this.#open.at(-1)?.step;
  }

  note(statement: string): void {
    this.current?.statements.push(statement);
  }
}
