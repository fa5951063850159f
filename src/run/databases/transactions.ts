import { type Connect, fullName, type Link, type TableLayout } from '../../connectors/link';
import { sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import { once } from '../../expression/inference/survey';
import { chunksOf } from '../../files/chunks';
import type { OutputTable } from '../../files/table';
import { writeTable } from '../../files/write';
import type { Graph } from '../../flow/graph';
import { keepsRows, type TargetNode } from '../../nodes/target';
import { originOf } from '../error-table';
import type { Job } from '../job';
import type { Outcome } from '../outcome';
import type { KeptTarget, PendingLoad } from '../workspace/state';
import { fileOf } from './copies';
import { assertOwn, besideTable, type FoundTable, obstacleTo, placeOf } from './guards';
import { parentsFirst } from './load-order';
import { isTableTarget, type Tables, type TableTarget } from './tables';

/** A run's tables in databases, with one transaction for each connection. */
export class Transactions implements Tables {
  readonly #links = new Map<string, Link>();
  readonly #found = new Map<TargetNode, FoundTable>();

  constructor(
    private readonly graph: Graph,
    private readonly connect: Connect,
    private readonly job: Job,
  ) {}

  /** Finds each target's table, and refuses one that cannot be loaded. */
  async open(access: 'read' | 'write'): Promise<this> {
    for (const target of this.graph.targets.filter(isTableTarget))
      await locate({ node: target.name, field: 'table' }, async () => {
        const link = await this.#linkOf(target, access);
        const layout = await link.describe(target.table);
        this.#found.set(target, {
          target,
          link,
          layout,
          hadRows: layout !== undefined && (await link.hasRows(fullName(layout))),
        });
      });
    for (const found of this.#found.values()) {
      const problem = obstacleTo(found, [...this.#found.values()]);
      if (problem) throw new SluiceError({ node: found.target.name, field: 'table', ...problem });
    }
    return this;
  }

  async #linkOf({ connection }: TableTarget, access: 'read' | 'write'): Promise<Link> {
    const link = this.#links.get(connection) ?? (await this.connect(connection, access));
    this.#links.set(connection, link);
    return link;
  }

  #of(target: TargetNode): FoundTable {
    return this.#found.get(target) as FoundTable;
  }

  async assertOwn(keptOf: (target: TargetNode) => KeptTarget | undefined): Promise<void> {
    for (const [target, found] of this.#found) {
      const { table, wasReplaced } = keptOf(target) ?? {};
      await locate({ node: target.name }, () => assertOwn(found, wasReplaced ? table : undefined));
    }
  }

  /** Nothing for a target that is a file. */
  factsOf(target: TargetNode): { place: string; hadRows: boolean } | undefined {
    const found = this.#found.get(target);
    return found && { place: placeOf(found), hadRows: found.hadRows };
  }

  layout: Tables['layout'] = async (target) => this.#of(target).layout;

  rows: Tables['rows'] = async (target, request) => {
    const { link, layout } = this.#of(target);
    return layout && fileOf(link.read(request), request.table, this.job.host);
  };

  readonly #empty = once(async () => {
    for (const target of (await parentsFirst(this.graph, this)).toReversed()) {
      const { link, layout, hadRows } = this.#of(target);
      if (layout && hadRows && !keepsRows(target))
        await locate({ node: target.name }, () => link.empty(fullName(layout)));
    }
  });

  readonly loader: Tables['loader'] = {
    create: async (target, columns, key) => {
      const found = this.#of(target);
      // Another target may have made it.
      if (!(await found.link.describe(target.table))) await found.link.create(target.table, columns, key);
      return (found.layout = (await found.link.describe(target.table)) as TableLayout);
    },
    load: async (target, request, csv) => {
      await this.#empty();
      const { link, layout } = this.#of(target);
      return link.load({ ...request, table: fullName(layout as TableLayout) }, csv);
    },
  };

  async #write(link: Link, table: string, lines: OutputTable, originColumn: string, origins: string[]): Promise<void> {
    const { host } = this.job;
    const file = await writeTable(lines, 'errors.csv', { format: 'csv' }, host);
    const columns = lines.columns.map(({ name }) => name);
    await link
      .writeErrors({ table, columns, originColumn, origins }, chunksOf(file, host))
      .finally(() => host.disk.remove(file));
  }

  async #writeErrors(
    { outputs, summary }: Outcome,
    keptOf: (target: TargetNode) => KeptTarget | undefined,
  ): Promise<void> {
    const checks = outputs.find(({ role }) => role === 'summary')?.table as OutputTable;
    for (const found of [...this.#found.values()].filter(({ target }) => target.errorTable !== false)) {
      const [{ target }, [errorsName, checksName]] = [found, besideTable(found)];
      const names = [target.name, keptOf(target)?.listedAs ?? target.name];
      const origins = names.map((name) => originOf({ flow: summary.flow, target: name }));
      const errors = outputs.find(({ role, node }) => role === 'errors' && node === target.name)?.table as OutputTable;
      // PostgreSQL has no text with this character.
      const columns = errors.columns.map(({ name, cell }) => ({ name, cell: sql`replace(${cell}, chr(0), '␀')` }));
      const origin = checks.columns.find(({ name }) => name === 'ORIGIN')?.cell ?? null;
      const own = { ...checks, query: sql`FROM (${checks.query}) WHERE ${origin} = ${origins[0] ?? ''}` };
      await this.job.trace.step({ label: `Write ${errorsName}`, node: target.name }, 0, () =>
        locate({ node: target.name }, async () => {
          const link = await this.#linkOf(target, 'write');
          await this.#write(link, errorsName, { ...errors, columns }, 'ODI_ORIGIN', origins);
          await this.#write(link, checksName, own, 'ORIGIN', origins);
        }),
      );
    }
  }

  /** Leaves only the commit to do. A stopped run takes its loads back, and commits its error tables at once. */
  async prepare(
    outcome: Outcome,
    keptOf: (target: TargetNode) => KeptTarget | undefined,
  ): Promise<PendingLoad | undefined> {
    const { session, status, flow } = outcome.summary;
    if (status === 'error') {
      await this.close();
      await this.#writeErrors(outcome, keptOf);
      return void (await this.commit());
    }
    await this.#writeErrors(outcome, keptOf);
    const transactions: PendingLoad['transactions'] = [];
    for (const [connection, link] of this.#links) {
      const own = [...this.#found.values()].filter((found) => found.link === link).map(({ target }) => target);
      const mark = await link.mark(
        `${flow}.${own[0]?.name}`,
        own.some(({ errorTable }) => errorTable !== false),
      );
      transactions.push({ connection, place: link.place, mark });
    }
    return { session, transactions };
  }

  async close(): Promise<void> {
    for (const link of this.#links.values()) await link.close();
    this.#links.clear();
  }

  /** `onCommit` is told of each connection that has committed. */
  async commit(onCommit?: (connection: string) => void): Promise<void> {
    for (const [connection, link] of this.#links) {
      await link.commit();
      onCommit?.(connection);
    }
  }
}
