import type { FlowNode, StepResult } from '../../nodes/kind';
import type { Rows } from '../../nodes/rows';
import type { Analysis, NodeCounts } from '../results';

const namesOf = ({ columns }: Rows): string[] => columns.map(({ name }) => name);

const NONE = { isApplied: false, rejected: 0, violations: 0, unknown: 0, filtered: 0, changed: 0 };

/** What an evaluation found at each node. */
export class NodeTallies {
  readonly #nodes = new Map<string, { counts: NodeCounts; columns: Analysis['columns'][string] }>();
  readonly outputs: NonNullable<StepResult['outputs']> = [];

  saw({ name }: FlowNode, rows: Rows, found: Partial<NodeCounts> = {}): void {
    const known = this.#nodes.get(name);
    const names = namesOf(rows);
    const counts = { ...NONE, ...known?.counts, in: rows.count, ...found };
    this.#nodes.set(name, { counts, columns: known?.columns ?? { in: names, out: names } });
  }

  /** Adds the counts that only some nodes have. */
  note({ name }: FlowNode, found: Partial<NodeCounts>): void {
    const set = Object.entries(found).filter(([, value]) => value !== undefined);
    Object.assign(this.#nodes.get(name)?.counts ?? {}, Object.fromEntries(set));
  }

  left({ name }: FlowNode, rows: Rows, rejected?: number): void {
    const known = this.#nodes.get(name);
    if (!known) return;
    Object.assign(known.counts, { out: rows.count, rejected: rejected ?? known.counts.rejected });
    known.columns.out = namesOf(rows);
  }

  wrote({ name }: FlowNode, outputs: NodeTallies['outputs']): void {
    this.outputs.push(...outputs);
    const [known, list] = [this.#nodes.get(name), outputs.find(({ role }) => role === 'matches')];
    if (known && list) known.columns.matches = list.table.columns.map((column) => column.name);
  }

  /** The table that a step writes beside its rows. */
  outputOf({ name }: FlowNode): NodeTallies['outputs'][number] | undefined {
    return this.outputs.find(({ node }) => node === name);
  }

  get counts(): Analysis['counts'] {
    return Object.fromEntries([...this.#nodes].map(([name, { counts }]) => [name, counts]));
  }

  get columns(): Analysis['columns'] {
    return Object.fromEntries([...this.#nodes].map(([name, { columns }]) => [name, columns]));
  }
}
