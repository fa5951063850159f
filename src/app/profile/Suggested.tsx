import { Check, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Suggestion } from '../../profile/types';
import { twinOf, usualSlot, withRule } from '../column-rules/placing';
import { RuleWords } from '../column-rules/RuleWords';
import { useGraph } from '../inspector/use-graph';
import { deleteNodes, placeNodes } from '../state/node-actions';
import { Button } from '../ui/Button';
import styles from './table.module.css';

/** A rule for the rows of `node`. One click adds it to the flow, and another takes it out. */
export function Suggested({ suggestion, node }: { suggestion: Suggestion; node: string }): ReactElement | null {
  const graph = useGraph();
  const at = graph.find(node);
  if (!at) return null;
  const twin = twinOf(graph, at, suggestion.node);
  const action = twin ? 'Added' : 'Add';
  return (
    <div className={styles.suggested}>
      <RuleWords suggestion={suggestion} />
      <Button
        icon={twin ? Check : Plus}
        aria-label={`${action}: ${suggestion.words}`}
        title={twin && `Take ${twin.name} out of the flow`}
        data-added={twin && true}
        onClick={() =>
          twin ? deleteNodes([twin.name]) : placeNodes((flow) => withRule(flow, suggestion.node, usualSlot(graph, at)))
        }
      >
        {action}
      </Button>
    </div>
  );
}
