import { sql, type Sql } from '../../database/sql';

/** Evaluates `value` once, however often `body` uses it. DuckDB's planning time doubles with each one in a `body`. */
export function letting(name: string, value: Sql, body: (value: Sql) => Sql): Sql {
  const variable = sql.raw(`_${name}`);
  return sql`invoke(lambda ${variable}: ${body(variable)}, ${value})`;
}

// The `sql` template never lets a NUL through, so no text of a user's can look like a reference.
const MARK = '\0';
const REFERENCE = new RegExp(`${MARK}(\\d+)${MARK}`, 'g');
const CHEAP = new RegExp(
  `^(${MARK}\\d+${MARK}|\\w+|"\\w+"|(TIMESTAMP )?'[^']{0,40}'|CAST\\('?[-\\w.]+'? AS [\\w(,)]+\\))$`,
);

const referencesIn = (text: string): number[] => [...text.matchAll(REFERENCE)].map((match) => Number(match[1]));

/**
 * The shared parts of one expression. A part is written and evaluated once, however often it is used, so that the SQL
 * grows with the expression's length and not with its depth.
 */
export class Bindings {
  readonly #parts: string[] = [];
  readonly #ids = new Map<string, number>();
  readonly #pinned = new Set<number>();

  /** A stand-in for `part`, valid until `close`. A part may be evaluated on any row, so it must never throw. */
  share(part: Sql): Sql {
    return CHEAP.test(part.text) ? part : sql.raw(`${MARK}${this.#idOf(part)}${MARK}`);
  }

  /** Like `share`, but never written into the part that uses it. */
  pin(part: Sql): Sql {
    this.#pinned.add(this.#idOf(part));
    return this.share(part);
  }

  #idOf({ text }: Sql): number {
    if (!this.#ids.has(text)) this.#ids.set(text, this.#parts.push(text) - 1);
    return this.#ids.get(text) ?? 0;
  }

  /** Real SQL: each stage makes a struct of the parts that later stages need, from the struct of the stage before. */
  close(root: Sql): Sql {
    const { body, parts } = this.#inlined(root.text);
    const stageOf = new Map<number, number>();
    const lastUse = new Map<number, number>();
    const place = (text: string): number => {
      const needs = referencesIn(text);
      const stage = needs.reduce((latest, id) => Math.max(latest, stageOf.get(id) ?? 0), 0) + 1;
      for (const id of needs) lastUse.set(id, Math.max(stage, lastUse.get(id) ?? 0));
      return stage;
    };
    for (const [id, text] of parts) stageOf.set(id, place(text));
    const lastStage = place(body);

    const field = (id: number | string): string => `struct_extract(_s, 'v${id}')`;
    let built: Sql | undefined;
    for (let stage = 1; stage <= lastStage; stage++) {
      const live = [...parts].filter(([id]) => (stageOf.get(id) ?? 0) <= stage && (lastUse.get(id) ?? 0) > stage);
      const fields = live.map(([id, text]) => `v${id} := ${stageOf.get(id) === stage ? text : field(id)}`);
      const text = stage === lastStage ? body : `struct_pack(${fields.join(', ')})`;
      const step = sql.raw(text.replaceAll(REFERENCE, (_, id: string) => field(id)));
      built = built ? letting('s', built, () => step) : step;
    }
    return sql`(${built ?? root})`;
  }

  /** Drops the parts that `root` does not need, and writes those used once into their place. */
  #inlined(root: string): { body: string; parts: Map<number, string> } {
    const uses = new Map<number, number>();
    const count = (text: string): void => referencesIn(text).forEach((id) => uses.set(id, (uses.get(id) ?? 0) + 1));
    count(root);
    // A part refers only to earlier ones.
    for (let id = this.#parts.length - 1; id >= 0; id--) if (uses.has(id)) count(this.#parts[id] ?? '');
    const isKept = (id: number): boolean => uses.get(id) !== 1 || this.#pinned.has(id);
    const expand = (text: string): string =>
      text.replaceAll(REFERENCE, (reference, id: string) =>
        isKept(Number(id)) ? reference : `(${expand(this.#parts[Number(id)] ?? '')})`,
      );
    const kept = [...uses.keys()].filter(isKept).toSorted((a, b) => a - b);
    return { body: expand(root), parts: new Map(kept.map((id) => [id, expand(this.#parts[id] ?? '')])) };
  }
}
