import type { ReactElement } from 'react';
import type { Graph } from '../../flow/graph';
import { filesOf } from '../../flow/source-files';
import { openEnds } from '../../flow/wiring';
import { hasRole, startsPath } from '../../nodes/registry';
import { target } from '../../nodes/target';
import { FlowProblems } from '../inspector/FlowProblems';
import { useGraph } from '../inspector/use-graph';
import { useAnalysis } from '../state/analysis-store';
import { samplesIn, useCopies } from '../state/copies';
import { createNode } from '../state/node-actions';
import { type LastRun, useLastRun } from '../state/run-store';
import { Button } from '../ui/Button';

function adviceOn({ flow }: Graph, { run, stale }: LastRun, hasSample: boolean): string {
  if (flow.nodes.every((node) => hasRole(node, 'source') || hasRole(node, 'target')) && !run)
    return 'Next, click a column and choose a rule for it.';
  if (hasSample) return 'Design the rules here, and run them on the command line.';
  if (!run || stale) return 'Press Run to load the rows.';
  if (run.summary?.loadStands) return 'The load stands. The results say what is left.';
  if (run.status === 'error') return 'The results say why the run failed.';
  const hasErrors = Object.values(run.summary?.targets ?? {}).some(({ rejected }) => rejected > 0);
  if (hasErrors) return 'Click an error below to see its record.';
  return filesOf(flow).length > 0
    ? 'When the next file comes, drop it on its source.'
    : 'Each run reads the database afresh.';
}

/** One line on what to do next, or else what keeps the flow from running. */
export function NextStep(): ReactElement {
  const graph = useGraph();
  const [last, copies] = [useLastRun(), useCopies()];
  const problems = useAnalysis(({ analysis }) => analysis.problems);
  const lacksTarget = graph.targets.length === 0;
  // That a new flow has no target yet is the next step, and no mistake.
  const mistakes = lacksTarget ? problems.filter(({ node }) => node !== undefined) : problems;
  if (lacksTarget && graph.flow.nodes.some((node) => !hasRole(node, 'source'))) {
    return (
      <>
        {mistakes.length > 0 && <FlowProblems problems={mistakes} />}
        <p>The rows that pass need somewhere to go.</p>
        <Button
          variant="link"
          onClick={() => createNode(target, openEnds(graph).find((end) => !startsPath(end))?.name)}
        >
          Add a target
        </Button>
      </>
    );
  }
  if (mistakes.length > 0) return <FlowProblems problems={mistakes} />;
  const advice = adviceOn(graph, last, samplesIn(graph.flow, copies).length > 0);
  return <p title={advice}>{advice}</p>;
}
