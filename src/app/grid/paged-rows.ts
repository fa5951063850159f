import type { TableRow, TableShape } from '../../run/results';

type Fetch = (offset: number, limit: number) => Promise<TableRow[]>;

const CELLS_PER_PAGE = 20_000;
const KEPT_PAGES = 12;

/** A table's rows, of which only the pages near the screen are held. */
export class PagedRows {
  readonly #pages = new Map<number, TableRow[]>();
  #wanted: number[] = [];
  #filling?: Promise<void>;

  private constructor(
    readonly shape: TableShape,
    /** The first page. */
    readonly sample: TableRow[],
    private readonly pageSize: number,
    private readonly fetch: Fetch,
  ) {
    this.#pages.set(0, sample);
  }

  static async open(shape: TableShape, fetch: Fetch): Promise<PagedRows> {
    const pageSize = Math.max(40, Math.min(200, Math.floor(CELLS_PER_PAGE / shape.columns.length)));
    return new PagedRows(shape, shape.rows === 0 ? [] : await fetch(0, pageSize), pageSize, fetch);
  }

  at(index: number): TableRow | undefined {
    return this.#pages.get(Math.floor(index / this.pageSize))?.[index % this.pageSize];
  }

  /** Settles once the rows last asked for are there. Pages that were scrolled past meanwhile are never fetched. */
  want(first: number, last: number): Promise<void> {
    const from = Math.floor(Math.max(0, first) / this.pageSize);
    const to = Math.floor(Math.min(this.shape.rows - 1, last) / this.pageSize);
    this.#wanted = Array.from({ length: to - from + 1 }, (_, index) => from + index);
    if (this.#missing() === undefined) return Promise.resolve();
    this.#filling ??= this.#fill();
    return this.#filling;
  }

  #missing(): number | undefined {
    return this.#wanted.find((page) => !this.#pages.has(page));
  }

  async #fill(): Promise<void> {
    try {
      for (let page = this.#missing(); page !== undefined; page = this.#missing()) {
        this.#pages.set(page, await this.fetch(page * this.pageSize, this.pageSize));
        const oldest = [...this.#pages.keys()].find((kept) => !this.#wanted.includes(kept));
        if (this.#pages.size > KEPT_PAGES && oldest !== undefined) this.#pages.delete(oldest);
      }
    } finally {
      this.#filling = undefined;
    }
  }
}
