import { counted } from '../../errors/wording';
import type { ServiceNode } from '../../nodes/dq-service';
import type { FlowNode } from '../../nodes/kind';
import { gathers, hasRole, kindOf } from '../../nodes/registry';
import type { TagCount } from '../../nodes/service-counts';
import type { KeyMatches } from '../../run/inspection/key-matches';
import type { Analysis, RuleEffect } from '../../run/results';
import { CATEGORIES } from '../../services/definition';
import { CATEGORY_LOOKS, rejectedBy } from '../services/categories';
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
  /** For a service. */
  tags?: TagCount[];
}

const filteredOut = (count: number): Figure[] => (count > 0 ? [{ tone: 'unknown', label: 'Filtered', count }] : []);

const failingOf = (node: FlowNode, count: number): Figure =>
  node.severity === 'warn'
    ? { tone: 'warned', label: 'Warn', count, isListed: true }
    : { tone: 'rejected', label: 'Fail', count, isListed: true };

export function ruleResult(rule: FlowNode, { passed, failed, unknown }: RuleEffect): Result {
  const figures: Figure[] = [
    { tone: 'passed', label: 'Pass', count: passed },
    failingOf(rule, failed),
    { tone: 'unknown', label: 'Unknown (empty)', count: unknown },
  ];
  return { scope: counted(passed + failed + unknown, 'row'), figures };
}

export function lookupResult(node: FlowNode, { matched, unmatched, empty }: KeyMatches): Result {
  const figures: Figure[] = [
    { tone: 'passed', label: 'Match', count: matched },
    node.missing === 'empty'
      ? { tone: 'warned', label: 'No match', count: unmatched }
      : { tone: 'rejected', label: 'No match', count: unmatched, isListed: true },
    { tone: 'unknown', label: 'Empty key', count: empty },
  ];
  return { scope: counted(matched + unmatched + empty, 'row'), figures };
}

/** What a step or a target does to the rows that reach it; nothing if it was not counted. */
export function resultOf(node: FlowNode, { counts, accounts }: Analysis): Result | undefined {
  const account = accounts[node.name];
  if (account && counts[node.name]?.isApplied) {
    const { passed, rejected, filtered } = account;
    const figures: Figure[] = [
      { tone: 'passed', label: 'Pass', count: passed },
      { tone: 'rejected', label: 'Rejected', count: rejected, isListed: true },
    ];
    return { scope: counted(passed + rejected + filtered, 'row'), figures: [...figures, ...filteredOut(filtered)] };
  }
  const own = counts[node.name];
  if (!own?.isApplied) return undefined;
  const { in: rows, violations, filtered } = own;
  const [scope, failing] = [counted(rows, 'row'), failingOf(node, violations)];
  const { service, duplicates } = own;
  if (duplicates) {
    const gone: Figure[] =
      node.action === 'reject'
        ? [{ ...failing, label: 'Rejected' }]
        : node.action === 'merge'
          ? [{ tone: 'unknown', label: 'Merged away', count: filtered }]
          : [];
    return { scope, figures: [{ tone: 'passed', label: 'Go on', count: rows - violations - filtered }, ...gone] };
  }
  if (service) {
    const figures = CATEGORIES.map((category) => ({
      ...CATEGORY_LOOKS[category],
      count: service.categories[category],
      isListed: rejectedBy(node as ServiceNode).includes(category),
    }));
    return { scope, figures, tags: service.tags };
  }
  if ('severity' in kindOf(node).fields && !hasRole(node, 'constraint')) {
    const verdict: Result['verdict'] =
      violations > 0
        ? { ...failing, label: 'The table fails this check' }
        : { tone: 'passed', label: 'The table passes' };
    return { scope, figures: [], verdict };
  }
  if (gathers(node)) return { scope, figures: [{ tone: 'passed', label: 'Combined', count: rows }] };
  const passing: Figure = { tone: 'passed', label: 'Pass', count: rows - violations - filtered };
  return { scope, figures: [passing, failing, ...filteredOut(filtered)] };
}
