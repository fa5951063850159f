import { randomUUID } from 'node:crypto';
import type { Link } from '../connectors/link';
import { SILENCE_SECONDS } from '../connectors/remote';
import { HttpRefusal } from './refusal';

const MOST_LINKS = 32;

/** The links that pages have open. */
export class Links {
  readonly #open = new Map<string, { link: Link; timer: NodeJS.Timeout }>();

  add(link: Link): string {
    const id = randomUUID();
    this.#open.set(id, { link, timer: setTimeout(() => void this.end(id), SILENCE_SECONDS * 1000).unref() });
    return id;
  }

  assertRoom(): void {
    if (this.#open.size >= MOST_LINKS)
      throw new HttpRefusal(429, `${MOST_LINKS} connections to databases are open.`, 'Wait for a run to end.');
  }

  get(id: string): Link {
    const found = this.#open.get(id);
    if (!found) throw new HttpRefusal(404, 'The connection to the database has ended.', 'Try again.');
    found.timer.refresh();
    return found.link;
  }

  async end(id: string): Promise<void> {
    const found = this.#open.get(id);
    this.#open.delete(id);
    clearTimeout(found?.timer);
    await found?.link.close().catch(() => undefined);
  }

  endAll(): void {
    for (const id of this.#open.keys()) void this.end(id);
  }
}
