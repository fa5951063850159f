// Joins rows into sets, link by link, unless that would bring together two that must stay apart.

export interface Link {
  a: number;
  b: number;
  score: number;
  levels: string;
}

/** A side of a decision that two rows are different: twice the decision's place, plus 0 or 1. */
export type DecisionSide = number;

interface RowSet {
  rows: number[];
  records: Set<number>;
  sides: Set<DecisionSide>;
  /** The last and so the weakest link that it was joined by. */
  weakest?: Link;
}

/** Whether the scores keep a record away from some others. */
export type Barrier = (record: number, others: ReadonlySet<number>) => boolean;

export class RowSets {
  readonly #sets = new Map<number, RowSet>();

  add(row: number, record: number | null, sides: DecisionSide[]): void {
    this.#sets.set(row, { rows: [row], records: new Set(record === null ? [] : [record]), sides: new Set(sides) });
  }

  of(row: number): RowSet {
    return this.#sets.get(row)!;
  }

  get rows(): number[] {
    return [...this.#sets.keys()];
  }

  /** Says whether it made one set of two. */
  join(link: Link, isBarred?: Barrier): boolean {
    const [a, b] = [this.of(link.a), this.of(link.b)];
    const [small, large] = a.rows.length < b.rows.length ? [a, b] : [b, a];
    if (small === large || [...small.sides].some((side) => large.sides.has(side ^ 1))) return false;
    if (isBarred && [...small.records].some((record) => isBarred(record, large.records))) return false;
    for (const row of small.rows) {
      large.rows.push(row);
      this.#sets.set(row, large);
    }
    for (const record of small.records) large.records.add(record);
    for (const side of small.sides) large.sides.add(side);
    large.weakest = [link, small.weakest ?? link, large.weakest ?? link].reduce((one, other) =>
      other.score < one.score ? other : one,
    );
    return true;
  }
}
