import { columnNamed, requirementOf, sameTable, type TableLayout, type TableName } from '../../connectors/link';
import { sql } from '../../database/sql';
import { findColumn } from '../../expression/column';
import { once } from '../../expression/inference/survey';
import { chunksOf } from '../../files/chunks';
import { writeTable } from '../../files/write';
import { allEqual, cellsOf, columnsOfKey, comparedCells, type Key } from '../../nodes/keys';
import type { Taken } from '../../nodes/kind';
import { asCells, type Rows, unionAll } from '../../nodes/rows';
import { keepsRows, targetNameOf } from '../../nodes/target';
import type { EvaluatorWithEntries } from '../evaluation/entries';
import { type Stage, withRejected } from '../evaluation/stage';
import type { Job } from '../jobs/job';
import { type Load, planLoad, withSoundKeys } from '../loading/load';
import { picked, shapedFor } from '../loading/target-rows';
import type { TableRuleCount } from '../results';
import { deliverySignature } from '../workspace/deliveries';
import { forecastBreaches } from './forecast';
import { type Breach, cellBreaches, convertedRows, refusedBreaches, violationsOf } from './layout-check';
import { parentsOf } from './load-order';
import { columnsFor, rowsIn, spelledAsIn, textLayout } from './table-rows';
import type { Tables, TableTarget } from './tables';

/** Where a key ignores case or leading zeros, a row takes the spelling that the table has for it, and so finds its row. */
async function withStoredKeys(rows: Rows, key: Key, earlier: Rows, job: Job): Promise<Rows> {
  const [ours, theirs] = [columnsOfKey(key, rows.columns), columnsOfKey(key, earlier.columns)];
  const parts = key.map((_, i) => sql.raw(`part${i}`));
  const compared = await comparedCells(
    key,
    ours.map((column, i) => ({ ...column, cell: theirs[i]?.cell ?? column.cell })),
  );
  const stored = sql`(SELECT ${sql.join(compared)}, min([${sql.join(cellsOf(theirs))}]) FROM (${earlier.query}) GROUP BY ALL) AS stored (${sql.join(parts)}, spelling)`;
  const cells = rows.columns.map((column) =>
    ours.includes(column) ? sql`coalesce(spelling[${ours.indexOf(column) + 1}], ${column.cell})` : column.cell,
  );
  const table = await job.table(sql`
    SELECT k, n, ${asCells(cells)} FROM (${rows.query}) LEFT JOIN ${stored} ON ${allEqual(parts, await comparedCells(key, ours))} ORDER BY k`);
  return { ...rows, query: sql`SELECT * FROM ${table}` };
}

/** One target's way into its table. `key` is the update key, by the flow's names. */
export class TableLoad {
  readonly #rules: TableRuleCount[] = [];
  readonly #job: Job;

  constructor(
    private readonly target: TableTarget,
    private readonly key: Key,
    private readonly tables: Tables,
    private readonly evaluation: EvaluatorWithEntries,
  ) {
    this.#job = evaluation.job;
  }

  /** A rehearsal has none, since its rows are not yet all there. */
  get #loader(): Tables['loader'] {
    return this.evaluation.calls?.mayCall === false ? undefined : this.tables.loader;
  }

  #rowsIn(table: TableName, columns?: string[]): Promise<Rows | undefined> {
    return rowsIn(table, { target: this.target, tables: this.tables, job: this.#job }, columns);
  }

  /** The rows that the table has. With `names`, the flow's other columns may be left out. */
  async earlier(names?: string[]): Promise<Rows | undefined> {
    const layout = await this.tables.layout(this.target);
    const own =
      layout && names?.flatMap((name) => columnNamed(layout, targetNameOf(this.target, name) ?? '')?.name ?? []);
    return layout && this.#rowsIn(layout, own?.length ? own : undefined);
  }

  /** The flow's rows, with the cells of `names` as they compare in the table. */
  async spelled(rows: Rows, names: string[]): Promise<Rows> {
    const layout = await this.tables.layout(this.target);
    return layout ? spelledAsIn(layout, this.target, rows, names) : rows;
  }

  async of(input: Stage, taken: Taken | undefined): Promise<Load> {
    const [{ target }, job, loader] = [this, this.#job, this.#loader];
    for (const parent of await parentsOf(target, this.tables, this.evaluation.graph))
      await this.evaluation.load(parent);
    const shaped = await shapedFor(target, input.rows);
    const layout = await this.#layoutFor(shaped);
    const columns = columnsFor(
      shaped.columns.map(({ name }) => name),
      layout,
      target,
    );
    const all = await convertedRows(shaped, columns, job);
    let stage = await this.#without(input, await cellBreaches(all, columns, job));
    const isIncremental = target.mode === 'incremental';
    if (isIncremental) {
      const spelled = await this.spelled(
        stage.rows,
        this.key.map(({ name }) => name),
      );
      stage = await withSoundKeys(target, this.key, stage, { taken, compared: spelled }, job);
    }
    const lost = stage.violations.slice(input.violations.length).filter(({ count }) => count > 0);
    const left =
      lost.length > 0 ? await job.without(all, unionAll(lost.map(({ query }) => sql`SELECT k FROM (${query})`))) : all;
    const key = isIncremental
      ? this.key.map((part) => ({ ...part, name: findColumn(all.columns, targetNameOf(target, part.name) ?? '').name }))
      : undefined;
    const rows = await this.#keyed(left, key, layout);
    const names = key?.map(({ name }) => name);
    const { breaches, ...counts } = loader
      ? await this.#sent(rows, names, loader)
      : await this.#forecast(rows, names, layout);
    stage = await this.#without(stage, breaches);
    const unchecked = layout.rules.map((rule) => ({
      type: rule.type,
      requirement: requirementOf(rule, layout),
      failed: loader && 0,
    }));
    const tableRules = [
      ...this.#rules,
      ...unchecked.filter((one) => !this.#rules.some(({ requirement }) => requirement === one.requirement)),
    ];
    const passed = await shapedFor(target, stage.rows);
    const whole = keepsRows(target) ? (): Promise<Rows> => this.#whole(layout, stage, passed) : undefined;
    return {
      stage,
      rows: passed,
      inserted: passed.count,
      updated: 0,
      ...counts,
      tableRules,
      whole: whole && once(whole),
    };
  }

  async #layoutFor({ columns }: Rows): Promise<TableLayout> {
    const { target } = this;
    const names = columns.map(({ name }) => name);
    const parts = this.key.flatMap(({ name }) => targetNameOf(target, name) ?? []);
    const key = parts.length === this.key.length ? parts.map((name) => findColumn(columns, name).name) : [];
    return (
      (await this.tables.layout(target)) ??
      this.#loader?.create(target, names, key) ??
      textLayout(target.table, names, key)
    );
  }

  async #without(stage: Stage, breaches: readonly Breach[]): Promise<Stage> {
    const violations = [];
    for (const breach of breaches) {
      this.#rules.push({ type: breach.type, requirement: breach.requirement, failed: breach.count });
      if (breach.count > 0) violations.push(await violationsOf(breach, this.target, stage.rows, this.#job));
    }
    return withRejected(stage, violations, this.#job);
  }

  async #keyed(rows: Rows, key: Key | undefined, layout: TableLayout): Promise<Rows> {
    const isLoose = key?.some(
      ({ name, isNumber, ignoresCase }) => (isNumber || ignoresCase) && columnNamed(layout, name)?.type.kind === 'text',
    );
    const earlier =
      key &&
      isLoose &&
      (await this.#rowsIn(
        layout,
        key.map(({ name }) => name),
      ));
    return earlier ? withStoredKeys(rows, key, earlier, this.#job) : rows;
  }

  async #sent(
    rows: Rows,
    key: string[] | undefined,
    loader: NonNullable<Tables['loader']>,
  ): Promise<{ breaches: Breach[]; inserted: number; updated: number }> {
    const { host } = this.#job;
    const table = { query: rows.query, columns: [{ name: 'k', cell: sql`k::VARCHAR` }, ...rows.columns] };
    const file = await writeTable(table, 'rows.csv', { format: 'csv' }, host);
    const request = { columns: rows.columns.map(({ name }) => name), limit: rows.keyLimit, key };
    // DuckDB is idle while the server loads, and the run will ask for the signature.
    const [{ refusals, ...counts }] = await Promise.all([
      loader.load(this.target, request, chunksOf(file, host)).finally(() => host.disk.remove(file)),
      deliverySignature(this.target, this.evaluation),
    ]);
    return { ...counts, breaches: await refusedBreaches(refusals, this.#job) };
  }

  async #forecast(rows: Rows, key: string[] | undefined, layout: TableLayout): Promise<{ breaches: Breach[] }> {
    if (!this.evaluation.isDraft) return { breaches: [] };
    const held = (table: TableName): Promise<Rows[] | undefined> => this.#held(table, layout);
    return { breaches: await forecastBreaches({ layout, rows, key, held, job: this.#job }) };
  }

  /** What a table holds once the flow's other targets have loaded it. */
  async #held(table: TableName, own: TableLayout): Promise<Rows[] | undefined> {
    const [{ target, tables, evaluation }, added] = [this, [] as Rows[]];
    const isOwn = sameTable(table, own);
    if (isOwn && (!keepsRows(target) || own.schema === '')) return [];
    let isKept = true;
    for (const other of isOwn ? [] : await parentsOf(target, tables, evaluation.graph)) {
      const layout = await tables.layout(other);
      if (!layout || !sameTable(layout, table)) continue;
      added.push((await evaluation.load(other)).rows);
      isKept &&= keepsRows(other);
    }
    if (!isKept) return added;
    const earlier = await this.#rowsIn(isOwn ? own : table);
    return earlier && [earlier, ...added];
  }

  async #whole(layout: TableLayout, stage: Stage, passed: Rows): Promise<Rows> {
    const held = await this.#rowsIn(layout);
    if (!held || this.#loader) return held ?? passed;
    const earlier = picked(
      held,
      passed.columns.map(({ name }) => findColumn(held.columns, name)),
    );
    return (await planLoad(this.target, this.key, stage, { earlier }, this.#job)).rows;
  }
}
