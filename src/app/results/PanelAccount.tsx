import type { ReactElement } from 'react';
import { firstInput } from '../../nodes/kind';
import { keepsRows } from '../../nodes/target';
import type { AccountPart } from '../../run/results';
import { hasLoaded } from '../../run/workspace/runs';
import { useAnalysis } from '../state/analysis-store';
import { useIsSample } from '../state/copies';
import { mayStopLoad } from '../state/forecast';
import { reveal, show } from '../state/view-store';
import { type ErrorTableCounts, ofType } from './error-table';
import { own, type Panel } from './panel';
import styles from './Results.module.css';
import { RowAccount } from './RowAccount';

/** The target's row account: the last run's, or before one, what a run would count. */
export function PanelAccount({ panel, errors }: { panel: Panel; errors?: ErrorTableCounts }): ReactElement {
  const { graph, last, counted, target = '', go } = panel;
  const analysis = useAnalysis((state) => state.analysis);
  const account = counted ?? own(analysis.accounts, target);
  const node = graph.find(target);
  const isSample = useIsSample(target);
  if (!account || !node) {
    return (
      <p className={styles.prompt}>
        {node
          ? `The rows are counted here ${analysis.counts[target]?.isWaiting ? 'after a run, since they depend on a call' : `once they reach ${target}`}.`
          : 'Wire the flow to a target to see how many rows would load.'}
      </p>
    );
  }
  const path = graph.path(node);
  const counts = (counted && last.writer?.counts) ?? analysis.counts;
  const filter = path.find(({ name }) => counts[name]?.filtered);
  const isMixed = errors !== undefined && errors.warnings + errors.statics + errors.tableChecks > 0;
  const forecast = analysis.problems.length > 0 || mayStopLoad(node, graph, analysis) ? 'doubtful' : 'forecast';
  const outcome = !counted
    ? isSample
      ? 'sample'
      : forecast
    : last.writer && !hasLoaded(last.writer)
      ? 'stopped'
      : 'loaded';
  // These rows are worked out anew, which gives a run's own only while all that it read is still there.
  const beforeLoad = outcome === 'loaded' && last.stored?.state.undo?.session === last.writer?.session;
  const readsEarlier = keepsRows(node);
  const needsCalls = path.some(({ name }) => analysis.counts[name]?.isWaiting);
  const isRepeatable = !counted || (!last.stale && !needsCalls && (beforeLoad || !readsEarlier));
  const showPart = (part: AccountPart): (() => void) | undefined =>
    isRepeatable ? () => show({ table: 'rows', node: target, behind: { part, beforeLoad } }) : undefined;
  const [start = target, ...otherStarts] = graph.starts(node).map(({ name }) => name);
  // A target that appends several files reads only the new ones.
  const isOneSourceWhole = otherStarts.length === 0 && (!readsEarlier || account.read === analysis.counts[start]?.in);
  const actions = {
    read: () =>
      show(
        isOneSourceWhole
          ? { table: 'rows', node: start }
          : { table: 'rows', node: target, behind: { part: 'read', beforeLoad: beforeLoad && !last.stale } },
      ),
    passed: () =>
      show(outcome === 'loaded' ? { table: 'target', target } : { table: 'rows', node: firstInput(node) ?? target }),
    rejected: () => go({ table: 'errors', target }, isMixed ? { filters: [ofType('F', errors.places)] } : {}),
    recycled: showPart('recycled'),
    filtered: showPart('filtered') ?? (filter && (() => reveal(filter.name))),
  };
  return <RowAccount account={account} outcome={outcome} actions={actions} />;
}
