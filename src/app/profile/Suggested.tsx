import { Check, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { isEnabled } from '../../nodes/registry';
import type { Suggestion } from '../../profile/types';
import { twinOf, usualSlot, withRule } from '../column-rules/placing';
import { RuleWords } from '../column-rules/RuleWords';
import { useGraph } from '../inspector/use-graph';
import { deleteNodes, placeNodes, setNodeFields } from '../state/node-actions';
import { Button } from '../ui/Button';
import styles from './table.module.css';

function SwitchedOff({ suggestion, name }: { suggestion: Suggestion; name: string }): ReactElement {
  return (
    <div className={styles.suggested}>
      <RuleWords suggestion={{ ...suggestion, reason: `${name} is switched off` }} />
      <Button aria-label={`Switch on: ${suggestion.words}`} onClick={() => setNodeFields(name, { enabled: undefined })}>
        Switch on
      </Button>
    </div>
  );
}

/** A rule for the rows of `node`. One click adds it to the flow, and another takes it out. */
export function Suggested({ suggestion, node }: { suggestion: Suggestion; node: string }): ReactElement | null {
  const graph = useGraph();
  const at = graph.find(node);
  if (!at) return null;
  const twin = twinOf(graph, at, suggestion.node);
  if (twin && !isEnabled(twin)) return <SwitchedOff suggestion={suggestion} name={twin.name} />;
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
