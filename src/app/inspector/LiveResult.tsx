import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { referenceName } from '../../nodes/matching';
import { hasRole, kindOf } from '../../nodes/registry';
import { FoundGroups } from '../duplicates/FoundGroups';
import { ServiceDetails } from '../services/node/ServiceDetails';
import { withCallsOf } from '../services/node/waiting';
import { useAnalysis } from '../state/analysis-store';
import { useIsSample } from '../state/copies';
import { useLastRun } from '../state/run-store';
import { show } from '../state/view-store';
import { Reconciliation } from '../tables/Reconciliation';
import { useKeyMatches } from '../tables/use-key-matches';
import { Status } from '../ui/Status';
import { whySkipped } from './checked';
import { FailingValues } from './live/FailingValues';
import { type Counting, useRuleEffect } from './live/rule-effect';
import { WrongWay } from './live/WrongWay';
import { Note } from './fields/Frame';
import { type Figure, lookupResult, type Result, resultOf, ruleResult } from './figures';
import styles from './LiveResult.module.css';
import { Section } from './Section';
import { useGraph } from './use-graph';

function Count({ figure, onShow }: { figure: Figure; onShow?: () => void }): ReactElement {
  const content = (
    <>
      <strong>{formatCount(figure.count)}</strong> <Status tone={figure.tone}>{figure.label}</Status>
    </>
  );
  const shared = { className: styles.count, 'data-tone': figure.tone };
  if (!figure.isListed) return <div {...shared}>{content}</div>;
  return (
    <button type="button" {...shared} title="Show them in the error table" disabled={!onShow} onClick={onShow}>
      {content}
    </button>
  );
}

function Figures({ node, result: { figures, verdict } }: { node: FlowNode; result: Result }): ReactElement {
  const [target] = useGraph().targetsOf(node);
  const showErrors =
    target && (() => show({ table: 'errors', target: target.name, rule: target === node ? undefined : node.name }));
  if (verdict) return <Status tone={verdict.tone}>{verdict.label}</Status>;
  return (
    <>
      <div className={styles.bar} aria-hidden>
        {figures.map(
          ({ tone, count }) => count > 0 && <span key={tone} data-tone={tone} style={{ flexGrow: count }} />,
        )}
      </div>
      <div className={styles.counts} data-long={figures.some(({ count }) => count >= 100_000) || undefined}>
        {figures.map((figure) => (
          <Count key={figure.tone} figure={figure} onShow={showErrors} />
        ))}
      </div>
      {node.onlyWhen !== undefined && <Note>Rows that “Only when” spares count as passing.</Note>}
    </>
  );
}

interface ShownProps {
  node: FlowNode;
  /** The last that could be counted. */
  result: Result | undefined;
  state: Counting;
  children?: ReactNode;
}

function Shown({ node, result, state, children }: ShownProps): ReactElement {
  const skipped = whySkipped(useGraph(), node);
  const isSample = useIsSample(node.name);
  if (skipped || !result) {
    const waiting = state === 'counting' ? 'Counting…' : 'The counts show here once it is set up and rows reach it.';
    return (
      <Section title="Live result">
        <Note>{skipped ?? waiting}</Note>
      </Section>
    );
  }
  const aside = {
    counting: 'Counting…',
    current: `on ${isSample ? 'a sample of' : 'all'} ${result.scope}`,
    outdated: 'Out of date',
  }[state];
  return (
    <Section title="Live result" aside={aside}>
      <div className={styles.result} data-stale={state !== 'current' || undefined}>
        <Figures node={node} result={result} />
        {result.tags && <ServiceDetails node={node} tags={result.tags} />}
        {children}
      </div>
    </Section>
  );
}

function OfRule({ node }: { node: FlowNode }): ReactElement {
  const { effect, state, showMore } = useRuleEffect(node.name);
  const isReconciled = useAnalysis(({ analysis }) => analysis.counts[node.name]?.reconciled !== undefined);
  return (
    <Shown node={node} result={effect && ruleResult(node, effect)} state={state}>
      {effect && state !== 'outdated' && <WrongWay rule={node} effect={effect} />}
      <Reconciliation node={node} />
      {effect && effect.values.length > 0 && !isReconciled && (
        <FailingValues rule={node} effect={effect} onMore={showMore} />
      )}
    </Shown>
  );
}

function OfLookup({ node }: { node: FlowNode }): ReactElement {
  const { matches, state, showMore } = useKeyMatches(node);
  const rejected = useAnalysis(({ analysis }) => analysis.counts[node.name]?.rejected ?? 0);
  if (!matches) return <Shown node={node} result={undefined} state={state} />;
  const { misses, distinct, unmatched, repeated } = matches;
  const unclear = state === 'current' ? rejected - (node.missing === 'empty' ? 0 : unmatched) : 0;
  const [columns, reason] = [node.columns as string[], `Not in ${referenceName(node)}`];
  const values = misses.map((miss) => ({ ...miss, columns, reason, message: reason }));
  return (
    <Shown node={node} result={lookupResult(node, matches)} state={state}>
      {repeated > 0 && <Note>{counted(repeated, 'row has', 'rows have')} several matches. No row is multiplied.</Note>}
      {unclear > 0 && (
        <Status tone="rejected">{counted(unclear, 'row')} rejected, whose matches give no one value</Status>
      )}
      {values.length > 0 && (
        <FailingValues
          title="Keys with no match"
          rule={node}
          effect={{ values, distinct, failed: unmatched }}
          onMore={showMore}
        />
      )}
    </Shown>
  );
}

function OfStep({ node }: { node: FlowNode }): ReactElement {
  const { analysis, fresh } = useAnalysis();
  const current = useMemo(() => resultOf(node, analysis), [node, analysis]);
  const [last, setLast] = useState(current);
  if (fresh && current && current !== last) setLast(current);
  return (
    <Shown node={node} result={last} state={fresh ? (current ? 'current' : 'outdated') : 'counting'}>
      <FoundGroups node={node} />
    </Shown>
  );
}

/** For a node that calls out, or lies behind one that does. */
function OfLastRun({ node }: { node: FlowNode }): ReactElement {
  const { run, stale } = useLastRun();
  const analysis = useAnalysis((state) => state.analysis);
  const result = resultOf(node, withCallsOf(run, analysis).analysis);
  if (result) return <Shown node={node} result={result} state={stale ? 'outdated' : 'current'} />;
  return (
    <Section title="Live result" aside={run ? 'Out of date' : 'Not run yet'}>
      <Note>Its counts depend on a call, which only Run makes.</Note>
    </Section>
  );
}

/** The counts of a node as the flow stands. While it cannot be counted, its last counts stay, as out of date. */
export function LiveResult({ node }: { node: FlowNode }): ReactElement {
  const isWaiting = useAnalysis(({ analysis }) => analysis.counts[node.name]?.isWaiting);
  if (isWaiting) return <OfLastRun node={node} />;
  if (hasRole(node, 'constraint')) return <OfRule node={node} />;
  return kindOf(node).reference ? <OfLookup node={node} /> : <OfStep node={node} />;
}
