import { CircleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import type { Graph } from '../../flow/graph';
import { hasRole } from '../../nodes/registry';
import { useAnalysis } from '../state/analysis-store';
import { type LastRun, useLastRun } from '../state/run-store';
import { reveal } from '../state/view-store';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { onScreen } from '../ui/on-screen';
import { Note } from './fields/Frame';
import styles from './Inspector.module.css';
import { RenameOffer } from './RenameOffer';
import { Section } from './Section';

function nextStep({ flow, targets }: Graph, hasProblems: boolean, { run, stale }: LastRun): string {
  if (!flow.nodes.some((node) => hasRole(node, 'source')))
    return 'Drop a file on the canvas. It becomes the source of your flow.';
  if (!flow.nodes.some((node) => hasRole(node, 'constraint')))
    return 'Add a rule from the list on the left, such as Not null.';
  if (targets.length === 0) return 'Add a target, to collect the rows that pass.';
  if (hasProblems) return 'Put right what is listed below, then press Run.';
  if (!run || stale) return 'Press Run to load the target and its error table.';
  if (run.summary?.loadStands) return 'The load stands. Put right what the results name, then choose Send the rest.';
  if (run.status === 'error') return 'The last run failed. Put right what the results name, then press Run.';
  return 'Look through the results and download them. When a newer file comes, drop it on the source.';
}

/** What the inspector shows while no node is selected. */
export function FlowOverview({ graph }: { graph: Graph }): ReactElement {
  const { analysis, fresh } = useAnalysis();
  const last = useLastRun();
  const isEmpty = graph.flow.nodes.length === 0;
  const problems = isEmpty ? [] : analysis.problems;
  return (
    <>
      <Section title="What to do next">
        <p>{nextStep(graph, problems.length > 0, last)}</p>
        {!isEmpty && <Note>Select a node to see and change its settings here.</Note>}
        {fresh && problems.length === 0 && graph.targets.length > 0 && <Status tone="passed">No problems found</Status>}
      </Section>
      {problems.length > 0 && (
        <Section title="Before it can run" aside={counted(problems.length, 'problem')}>
          {problems.map((problem, index) => {
            const { node, field, cause, remedy } = problem;
            return (
              <div key={index} className={styles.problem} data-calm>
                <CircleAlert aria-hidden />
                {node !== undefined && (
                  <Button variant="link" onClick={() => reveal(node, field)}>
                    {node}
                  </Button>
                )}
                <p>
                  {cause} {onScreen(remedy)}
                </p>
                <RenameOffer problem={problem} />
              </div>
            );
          })}
        </Section>
      )}
    </>
  );
}
