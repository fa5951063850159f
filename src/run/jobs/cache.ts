import { isCancellation } from '../../errors/sluice-error';

export interface Made<Value> {
  value: Value;
  drop?: () => Promise<void>;
}

interface Entry {
  made: Promise<Made<unknown>>;
  holders: Set<object>;
}

/** Results, each kept under a key that says all it depends on, for as long as someone holds it. */
export class Cache {
  readonly #entries = new Map<string, Entry>();

  async get<Value>(key: string, holder: object, make: () => Promise<Made<Value>>, signal: AbortSignal): Promise<Value> {
    signal.throwIfAborted();
    const shared = this.#entries.get(key);
    const entry = shared ?? { made: make(), holders: new Set() };
    this.#entries.set(key, entry);
    entry.holders.add(holder);
    try {
      return (await entry.made).value as Value;
    } catch (error) {
      if (this.#entries.get(key) === entry) this.#entries.delete(key);
      // Another job's cancellation is not this one's.
      if (shared && isCancellation(error)) return this.get(key, holder, make, signal);
      throw error;
    }
  }

  /** Drops what nobody else holds. */
  async release(holder: object): Promise<void> {
    const freed = [...this.#entries].filter(([, { holders }]) => holders.delete(holder) && holders.size === 0);
    for (const [key] of freed) this.#entries.delete(key);
    await Promise.allSettled(freed.map(async ([, { made }]) => (await made).drop?.()));
  }
}
