import { type ReactElement, useMemo, useState } from 'react';
import { formatCount } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { useAnalysis } from '../state/analysis-store';
import { show } from '../state/view-store';
import { Status } from '../ui/Status';
import { wasChecked, whySkipped } from './checked';
import { Note } from './fields/Frame';
import { type Figure, resultOf } from './figures';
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

/** The counts of a node as the flow stands. While it cannot be counted, its last counts stay, as out of date. */
export function LiveResult({ node }: { node: FlowNode }): ReactElement {
  const { analysis, fresh } = useAnalysis();
  const graph = useGraph();
  const [target] = graph.targetsOf(node);
  const current = useMemo(
    () => (wasChecked(graph, node, analysis) ? resultOf(node, analysis) : undefined),
    [graph, node, analysis],
  );
  const [last, setLast] = useState(current);
  if (fresh && current && current !== last) setLast(current);
  const result = fresh ? (current ?? last) : last;
  const skipped = whySkipped(graph, node);

  if (skipped || !result) {
    const waiting = fresh ? 'The counts show here once it is set up and rows reach it.' : 'Counting…';
    return (
      <Section title="Live result">
        <Note>{skipped ?? waiting}</Note>
      </Section>
    );
  }
  const { figures, verdict } = result;
  const showErrors =
    target && (() => show({ table: 'errors', target: target.name, rule: target === node ? undefined : node.name }));
  const scope = current ? `on all ${result.scope}` : 'Out of date';
  return (
    <Section title="Live result" aside={fresh ? scope : 'Counting…'}>
      <div className={styles.result} data-stale={!fresh || !current || undefined}>
        {verdict ? (
          <Status tone={verdict.tone}>{verdict.label}</Status>
        ) : (
          <div className={styles.bar} aria-hidden>
            {figures.map(
              ({ tone, count }) => count > 0 && <span key={tone} data-tone={tone} style={{ flexGrow: count }} />,
            )}
          </div>
        )}
        <div className={styles.counts}>
          {figures.map((figure) => (
            <Count key={figure.tone} figure={figure} onShow={showErrors} />
          ))}
        </div>
        {node.onlyWhen !== undefined && !verdict && <Note>Rows that “Only when” spares count as passing.</Note>}
      </div>
    </Section>
  );
}
