import { type Connect, fullName, type Link, type TableLayout } from '../../connectors/link';
import { locate, SluiceError } from '../../errors/sluice-error';
import { once } from '../../expression/inference/survey';
import type { Graph } from '../../flow/graph';
import { keepsRows, type TargetNode } from '../../nodes/target';
import type { Job } from '../jobs/job';
import type { Outcome } from '../outcome';
import type { KeptTarget, PendingLoad } from '../workspace/state';
import { fileOf } from './copies';
import { type BesideTable, tablesBeside, writeBeside } from './error-tables';
import { assertOwn, type FoundTable, obstacleTo, placeOf } from './guards';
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

  async #writeErrors(outcome: Outcome, keptOf: (target: TargetNode) => KeptTarget | undefined): Promise<void> {
    const all: BesideTable[] = [];
    for (const found of [...this.#found.values()].filter(({ target }) => target.errorTable !== false)) {
      const link = await this.#linkOf(found.target, 'write');
      all.push(...tablesBeside({ ...found, link }, outcome, keptOf(found.target)?.listedAs));
    }
    await writeBeside(all, this.job);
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
      await this.commit();
      return undefined;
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
