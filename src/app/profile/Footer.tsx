import { ArrowRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { checkpointCaption, countPassedOver } from '../canvas/captions';
import { usualSlot } from '../column-rules/placing';
import { useGraph } from '../inspector/use-graph';
import { useAnalysis } from '../state/analysis-store';
import { useFlow } from '../state/flow-store';
import { designerOf, navigate } from '../state/route';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './page.module.css';

/** What the checkpoint that takes the added rules makes of the rows. One row may break several of them. */
function JointCount({ node }: { node: FlowNode }): ReactElement {
  const graph = useGraph();
  const { analysis, fresh } = useAnalysis();
  const last = graph.find(usualSlot(graph, node).from);
  const rules = last ? graph.checkpoint(last) : [];
  if (!last || rules.length === 0) return <>No rules yet. Add the ones that fit; none is added unasked.</>;
  const counts = fresh && countPassedOver(rules, analysis) === 0 ? analysis.counts[last.name] : undefined;
  const names = rules.map(({ name }) => name);
  const found = checkpointCaption(names, { analysis, graph }).toLowerCase();
  return (
    <>
      <strong>{counted(rules.length, 'rule')} added.</strong>{' '}
      {counts ? (
        <>
          {rules.length > 1 ? 'Together they find' : 'It finds'} {found}:{' '}
          <Status tone="passed">{formatCount(counts.in - counts.rejected)} pass</Status> +{' '}
          <Status tone={counts.rejected > 0 ? 'rejected' : 'unknown'}>{formatCount(counts.rejected)} rejected</Status> ={' '}
          {formatCount(counts.in)} checked
        </>
      ) : fresh ? (
        'Open the flow to see why they cannot be counted.'
      ) : (
        'Counting…'
      )}
    </>
  );
}

export function Footer({ node }: { node?: FlowNode }): ReactElement {
  const id = useFlow((state) => state.id);
  return (
    <div className={styles.footer}>
      <output aria-label="Rules added">{node && <JointCount node={node} />}</output>
      <Button variant="primary" onClick={() => navigate(designerOf(id))}>
        Open the flow
        <ArrowRight aria-hidden />
      </Button>
    </div>
  );
}
