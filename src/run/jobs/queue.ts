/**
 * `urgent` and `normal` work starts at once. `draft` is the analysis, which follows typing. `idle` work waits until
 * nothing else is going on, and gives way to whatever starts.
 */
export type Priority = 'urgent' | 'normal' | 'draft' | 'idle';

export interface Turn {
  priority?: Priority;
  /** For idle work: how long nothing must have run, in milliseconds. */
  lull?: number;
}

/** Ending an analysis takes as long as recounting a rule, so none starts between two keystrokes. */
const [TYPING_PAUSE, LULL] = [120, 600];

const WAITS_FOR: Record<Priority, Priority[]> = {
  urgent: [],
  normal: [],
  draft: ['urgent'],
  idle: ['urgent', 'normal', 'draft', 'idle'],
};

interface Ticket extends Required<Turn> {
  notBefore: number;
  givingWay: AbortController;
  start: () => void;
}

/** Decides when each piece of work on the database starts. */
export class Queue {
  readonly #waiting = new Set<Ticket>();
  readonly #running = new Set<Ticket>();
  readonly #endedAt = new Map<Priority, number>();
  #timer?: ReturnType<typeof setTimeout>;

  /** `work` gets `signal`, joined with one that aborts when it is to give way. */
  async run<T>(
    { priority = 'normal', lull = LULL }: Turn,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const notBefore = performance.now() + { urgent: 0, normal: 0, draft: TYPING_PAUSE, idle: lull }[priority];
    let start = (): void => {};
    const started = new Promise<void>((resolve) => (start = resolve));
    const ticket: Ticket = { priority, lull, notBefore, start, givingWay: new AbortController() };
    signal.addEventListener('abort', start);
    this.#waiting.add(ticket);
    this.#startDue();
    try {
      await started;
      signal.throwIfAborted();
      return await work(AbortSignal.any([signal, ticket.givingWay.signal]));
    } finally {
      signal.removeEventListener('abort', start);
      this.#waiting.delete(ticket);
      if (this.#running.delete(ticket)) this.#endedAt.set(priority, performance.now());
      this.#startDue();
    }
  }

  #dueAt({ priority, lull, notBefore }: Ticket): number {
    const ahead = WAITS_FOR[priority];
    if ([...this.#running].some((other) => ahead.includes(other.priority))) return Infinity;
    return Math.max(notBefore, ...ahead.map((other) => (this.#endedAt.get(other) ?? -Infinity) + lull));
  }

  #startDue(): void {
    clearTimeout(this.#timer);
    for (const ticket of this.#waiting) {
      if (this.#dueAt(ticket) > performance.now()) continue;
      for (const { priority, givingWay } of this.#running) if (priority === 'idle') givingWay.abort();
      this.#waiting.delete(ticket);
      this.#running.add(ticket);
      ticket.start();
    }
    const next = Math.min(...[...this.#waiting].map((ticket) => this.#dueAt(ticket)));
    if (next < Infinity) this.#timer = setTimeout(() => this.#startDue(), next - performance.now());
  }
}
