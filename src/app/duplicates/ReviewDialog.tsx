import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { isCancellation, problemOf } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import type { MatchNode } from '../../nodes/match';
import { keepsRows } from '../../nodes/target';
import type { ReviewedGroup } from '../../run/inspection/review';
import { useGraph } from '../inspector/use-graph';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Status } from '../ui/Status';
import { GroupTable } from './GroupTable';
import styles from './review.module.css';
import { Threshold } from './Threshold';
import { type Reviewing, useReview } from './use-review';
import { percent, whyInWords } from './words';

const DESCRIPTIONS = {
  mark: 'Every group is marked. Your decisions hold for later files.',
  reject: 'A doubtful row is rejected only once you say that it is the same. Your decisions hold for later files.',
  merge: 'A doubtful row is merged only once you say that it is the same. Your decisions hold for later files.',
};

const NONE: ReadonlySet<number> = new Set();

function Standing({ group: { status, weakest } }: { group: ReviewedGroup }): ReactElement {
  if (status === 'confirmed')
    return (
      <Status tone="passed" pill>
        Confirmed
      </Status>
    );
  const isDoubtful = status === 'doubtful';
  return (
    <Status tone={isDoubtful ? 'warned' : 'passed'} pill>
      {isDoubtful ? 'Doubtful' : 'Very likely'}, {percent(weakest.score)}
    </Status>
  );
}

function emptyWords({ review, error, isBehind }: Reviewing): string {
  if (error && !isCancellation(error)) return `${problemOf(error).cause} ${problemOf(error).remedy}`;
  return !review || isBehind ? 'Fetching the groups…' : 'No group is left. To find more, move the slider to the left.';
}

function Reviewer({ node, onClose }: { node: MatchNode; onClose: () => void }): ReactElement {
  const reviewing = useReview(node);
  const keeping = useGraph().targetsOf(node).find(keepsRows);
  const { review, group, place, count, doubtful, move, decide, undo } = reviewing;
  const [unticked, setUnticked] = useState({ id: '', keys: NONE });
  const leftOut = unticked.id === group?.id ? unticked.keys : NONE;
  const rows = group?.rows ?? [];
  const ticked = rows.filter(({ key }) => !leftOut.has(key));
  const isWhole = group?.size === rows.length;
  const toggle = (key: number): void =>
    setUnticked({
      id: group?.id ?? '',
      keys: new Set(leftOut.has(key) ? [...leftOut].filter((other) => other !== key) : [...leftOut, key]),
    });
  const saySame =
    isWhole && ticked.length > 1
      ? () =>
          decide(
            ticked,
            rows.filter(({ key }) => leftOut.has(key)),
          )
      : undefined;
  const sayDifferent = isWhole ? () => decide([], rows) : undefined;

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
    const isArrow = key.startsWith('Arrow');
    const isOwn = isArrow && target instanceof Element && target.matches('select, [type=range]');
    if (isOwn || ctrlKey || metaKey || altKey || (repeat && !isArrow)) return;
    const numbered = rows.length > 2 ? rows[Number(key) - 1] : undefined;
    const actions: Record<string, (() => void) | undefined> = {
      s: saySame,
      d: sayDifferent,
      u: undo,
      arrowleft: () => move(-1),
      arrowright: () => move(1),
    };
    const action = numbered ? () => toggle(numbered.key) : actions[key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  };
  // A button that is switched off would lose the focus, and with it the keys.
  const keyed = (label: string, key: string, action: (() => void) | undefined, variant?: 'primary'): ReactElement => (
    <Button variant={variant} aria-disabled={!action} aria-keyshortcuts={key} onClick={action}>
      {label} <kbd aria-hidden>{key}</kbd>
    </Button>
  );
  const actions = (
    <div className={styles.actions}>
      <Threshold node={node} />
      {keyed('Undo', 'U', undo)}
      {keyed(rows.length > 2 ? 'All different' : 'Different', 'D', sayDifferent)}
      {keyed(leftOut.size > 0 ? 'Only the ticked are the same' : 'Same', 'S', saySame, 'primary')}
      <Button variant="quiet" onClick={onClose}>
        Close
      </Button>
    </div>
  );
  return (
    <Dialog
      wide="page"
      title={`Review the groups of ${node.name}`}
      description={`${DESCRIPTIONS[node.action ?? 'mark']}${keeping ? ` Rows that ${keeping.name} holds stay there, so to review a file that is loaded, undo its load first.` : ''}`}
      {...{ actions, onKeyDown, onClose }}
    >
      <div className={styles.top}>
        <IconButton label="Previous group" icon={ChevronLeft} aria-disabled={place === 0} onClick={() => move(-1)} />
        <IconButton label="Next group" icon={ChevronRight} aria-disabled={place + 1 >= count} onClick={() => move(1)} />
        <div role="status">
          {group && (
            <>
              <strong>
                Group {formatCount(place + 1)} of {formatCount(count)}
              </strong>
              <Standing group={group} />
            </>
          )}
          {review && (
            <span className={styles.left}>
              {doubtful > 0 ? `${counted(doubtful, 'doubtful group')} left` : 'No doubtful group is left'}
            </span>
          )}
        </div>
      </div>
      {review && group ? (
        <>
          <p className={styles.why}>
            {whyInWords(group, review)}{' '}
            {!isWhole && (
              <strong>
                Only {rows.length} of its {formatCount(group.size)} rows are shown, too many to decide on here. Compare
                more columns.
              </strong>
            )}
            {isWhole && rows.length > 2 && (
              <span className={styles.quiet}>Untick a row that does not belong, or press its place: 1, 2, 3.</span>
            )}
          </p>
          <GroupTable key={group.id} {...{ node, review, group, leftOut }} onToggle={toggle} />
        </>
      ) : (
        <p className={styles.none}>{emptyWords(reviewing)}</p>
      )}
    </Dialog>
  );
}

export function ReviewDialog({ name, onClose }: { name: string; onClose: () => void }): ReactElement | undefined {
  const node = useGraph().find(name);
  return node && <Reviewer node={node} onClose={onClose} />;
}
