import fc from 'fast-check';

type Edit = [kind: number, at: number, other: number];

const anyPlace = fc.noBias(fc.nat(1_000_000));

/** Seeded lists of a few edits. FUZZ_SEED and FUZZ_SCALE give other ones, and more of them. */
export const editLists = (count: number): Edit[][] =>
  fc.sample(fc.array(fc.tuple(anyPlace, anyPlace, anyPlace), { minLength: 1, maxLength: 3 }), {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
  });

export const pick = <T>(items: readonly T[], at: number): T => items[at % items.length] as T;

/** Drops, repeats, replaces or inserts items, or cuts the list short. What is new comes from it, or from `spare`. */
export function mutated<T>(valid: readonly T[], edits: readonly Edit[], spare: readonly T[]): T[] {
  return edits.reduce<T[]>(
    (items, [kind, place, other]) => {
      const at = place % Math.max(items.length, 1);
      const ways = [
        () => items.toSpliced(at, 1),
        () => items.toSpliced(at, 0, ...items.slice(at, at + 1 + (other % 8))),
        () => items.toSpliced(at, 1, pick(valid, other)),
        () => items.toSpliced(at, 0, pick(spare, other)),
        () => items.toSpliced(at, 1, pick(spare, other)),
        () => (other % 5 === 0 ? items.slice(0, at) : items.toSpliced(at, 1, pick(spare, other))),
      ];
      return pick(ways, kind)();
    },
    [...valid],
  );
}

type Slot = [holder: Record<string, unknown>, key: string];

const slotsIn = (value: unknown): Slot[] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [[value, key] as Slot, ...slotsIn(inner)])
    : [];

/** Drops values of a document, or puts others in their place, mostly of the same type. */
export function mutatedJson(valid: object, edits: readonly Edit[], spare: readonly unknown[]): string {
  const document: object = JSON.parse(JSON.stringify(valid));
  const values = slotsIn(valid).map(([holder, key]) => holder[key]);
  for (const [kind, at, other] of edits) {
    const [holder, key] = pick(slotsIn(document), at);
    const isAlike = (value: unknown): boolean => typeof value === typeof holder[key];
    const choices = pick(
      [[undefined], spare, values.filter(isAlike), spare.filter(isAlike), spare.filter(isAlike)],
      kind,
    );
    holder[key] = structuredClone(pick(choices, other));
  }
  return JSON.stringify(document);
}
