import { counted } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import type { Analysis } from '../../run/results';
import type { Tone } from '../ui/Status';

export interface Figure {
  tone: Tone;
  label: string;
  count: number;
  /** Whether these are rows of the error table. */
  isListed?: boolean;
}

export interface Result {
  /** What was counted, such as "4,820 rows". */
  scope: string;
  figures: Figure[];
  /** For a check of the whole table, which has no figures. */
  verdict?: Omit<Figure, 'count'>;
}

const filteredOut = (count: number): Figure[] => (count > 0 ? [{ tone: 'unknown', label: 'Filtered', count }] : []);

/** A rule whose columns form no key asks each of them in turn, so its counts are of cells. */
function cellsPerRow(node: FlowNode): number {
  const kind = kindOf(node);
  if (kind.role !== 'constraint' || kind.key || kind.reference || !Array.isArray(node.columns)) return 1;
  return new Set(node.columns.map((name: string) => name.trim().toLowerCase())).size;
}

/** What a node does to the rows that reach it; nothing if it was not counted. */
export function resultOf(node: FlowNode, { counts, accounts }: Analysis): Result | undefined {
  const { role, fields } = kindOf(node);
  const account = accounts[node.name];
  if (account) {
    const { passed, rejected, filtered } = account;
    const figures: Figure[] = [
      { tone: 'passed', label: 'Pass', count: passed },
      { tone: 'rejected', label: 'Rejected', count: rejected, isListed: true },
    ];
    return { scope: counted(passed + rejected + filtered, 'row'), figures: [...figures, ...filteredOut(filtered)] };
  }
  const own = counts[node.name];
  if (!own) return undefined;
  const { in: rows, violations, unknown, filtered } = own;
  const failing: Figure =
    node.severity === 'warn'
      ? { tone: 'warned', label: 'Warn', count: violations, isListed: true }
      : { tone: 'rejected', label: 'Fail', count: violations, isListed: true };
  if (role === 'step' && 'severity' in fields) {
    const verdict: Result['verdict'] =
      violations > 0
        ? { ...failing, label: 'The table fails this check' }
        : { tone: 'passed', label: 'The table passes' };
    return { scope: counted(rows, 'row'), figures: [], verdict };
  }
  const cells = cellsPerRow(node);
  const passing: Figure = { tone: 'passed', label: 'Pass', count: rows * cells - violations - unknown - filtered };
  const others: Figure[] =
    role === 'constraint' ? [{ tone: 'unknown', label: 'Unknown (empty)', count: unknown }] : filteredOut(filtered);
  return { scope: counted(rows * cells, cells > 1 ? 'cell' : 'row'), figures: [passing, failing, ...others] };
}
