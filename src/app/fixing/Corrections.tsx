import { RefreshCw } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { type Fix, fixesIn, withoutFixes } from '../../flow/corrections';
import { effectOf, meaningOf } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { editFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { FixList } from './FixList';
import { RedoLoad } from './RedoLoad';
import styles from './FixErrors.module.css';
import { useSession } from './session';

function Forecast(): ReactElement {
  const { of } = useSession();
  const isChecked = useMemo(() => meaningOf(of.flow) === meaningOf(of.checked), [of]);
  const { value, isWaiting } = useLoaded(
    useMemo(() => (isChecked ? undefined : () => engine().forecastFixes(of)), [of, isChecked]),
  );
  if (isChecked) return <output>No new corrections to check</output>;
  if (!value?.corrected)
    return (
      <output>{isWaiting ? 'Counting the corrected rows' : 'Corrections have changed since the last check'}</output>
    );
  const { corrected, rejected, isPartial } = value;
  return (
    <output aria-busy={isWaiting}>
      <strong>{counted(corrected, 'row')} corrected since the last check</strong>
      <span className={styles.split} aria-hidden>
        {rejected < corrected && <span data-passed style={{ flexGrow: corrected - rejected }} />}
        {rejected > 0 && <span style={{ flexGrow: rejected }} />}
      </span>
      <span className={styles.figure}>
        <Status tone="passed" /> Should pass{isPartial && ' up to the calls'}{' '}
        <b data-passed>{formatCount(corrected - rejected)}</b>
      </span>
      <span className={styles.figure}>
        <Status tone="rejected" /> Still break a rule <b>{formatCount(rejected)}</b>
      </span>
    </output>
  );
}

const effectsOf = (fixes: Fix[]): string[] =>
  fixes.flatMap(({ changes }) => changes.map((change) => JSON.stringify(effectOf(change))));

/** The fixes on the target's path, and what those since the last check will do. */
export function Corrections({ onCheck }: { onCheck: () => void }): ReactElement {
  const { flow, checked, target } = useSession().of;
  const path = useMemo(() => {
    const graph = new Graph(flow);
    const end = graph.find(target);
    return end ? graph.path(end) : [];
  }, [flow, target]);
  const fixes = useMemo(() => fixesIn(path), [path]);
  const undo = (undone: Fix[]): void => {
    editFlow((current) => withoutFixes(current, undone));
    // The errors that a checked fix had mended are not in the list, and must come back.
    const known = new Set(effectsOf(fixesIn(checked.nodes)));
    if (effectsOf(undone).some((effect) => known.has(effect))) onCheck();
  };
  return (
    <aside className={styles.side} aria-label="Corrections">
      <div className={styles.sideHead}>
        <h2>Corrections</h2>
        <span className={styles.badge}>{formatCount(fixes.length)}</span>
        <Button variant="quiet" disabled={fixes.length === 0} onClick={() => undo(fixes)}>
          Undo all
        </Button>
      </div>
      <div className={styles.sideBody}>
        <FixList nodes={path} verb="Undo" onRemove={undo} />
        <p>
          {fixes.length === 0 && 'Type a new value beside a wrong one, or open it to change single cells. '}
          Corrections apply on top of what is read. No file of yours is ever changed.
        </p>
      </div>
      <div className={styles.forecast}>
        <Forecast />
        <Button variant="primary" icon={RefreshCw} onClick={onCheck}>
          Check again
        </Button>
        <p>A trial with your corrections. No target changes until you run the flow.</p>
      </div>
      <RedoLoad />
    </aside>
  );
}
