import { type ReactElement, useMemo, useState } from 'react';
import { problemOf } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import { alwaysReplacing } from '../../flow/corrections';
import { MOST_TALLIES } from '../../run/fixing/look-alikes';
import type { SpellingGroup } from '../../run/fixing/spelling-groups';
import { engine } from '../engine/client';
import { ProblemText } from '../inspector/ProblemNote';
import { useLoaded } from '../results/use-loaded';
import { editFlow } from '../state/flow-store';
import { offerUndo } from '../state/undo-offer';
import { signature } from '../state/user-name';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';
import { Chip } from './Pieces';
import styles from './pieces.module.css';
import { Doubtful, ReviewTable, useTicks } from './ReviewTable';
import { useSession } from './session';

/** A column's spellings of one value, side by side, to be made one. */
export function SpellingsDialog({ first, onClose }: { first?: string; onClose: () => void }): ReactElement {
  const { of, columns } = useSession();
  const [column, setColumn] = useState(first ?? columns[0] ?? '');
  const { value, error, isWaiting } = useLoaded(useMemo(() => () => engine().spellingGroups(of, column), [of, column]));
  const { groups = [], isPartial = false } = (!isWaiting && !error && value) || {};
  const ticks = useTicks(groups);
  const [kept, setKept] = useState<ReadonlyMap<SpellingGroup, string>>(new Map());
  const keptIn = (group: SpellingGroup): string => kept.get(group) ?? group.spellings[0]?.value ?? '';
  const changes = ticks.taken.flatMap((group) =>
    group.spellings.flatMap(({ value: was, rows }) => (was === keptIn(group) ? [] : { was, to: keptIn(group), rows })),
  );
  const merge = (): void => {
    const made = signature();
    editFlow((flow) =>
      changes.reduce((edited, { was, to }) => alwaysReplacing(edited, of.target, { column, was, to, ...made }), flow),
    );
    offerUndo(`${counted(changes.length, 'spelling')} of ${column} will always be replaced.`);
    onClose();
  };
  const cells = changes.reduce((sum, { rows }) => sum + rows, 0);
  return (
    <Dialog
      wide
      title="Group spellings"
      description="In each ticked group, the spelling that you keep replaces the others: in every row, and in later files too."
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={cells === 0} onClick={merge}>
            Replace in {counted(cells, 'cell')}
          </Button>
        </>
      }
    >
      <div className={styles.sought}>
        <Picker label="Column" value={column} options={asOptions(columns)} onPick={setColumn} />
        <output>
          {isWaiting
            ? 'Comparing the values…'
            : !error && `${counted(groups.length, 'value has', 'values have')} several spellings.`}
          {isPartial && ` Only the ${formatCount(MOST_TALLIES)} commonest were compared.`}
        </output>
      </div>
      {!!error && <ProblemText {...problemOf(error)} />}
      {groups.length > 0 && (
        <ReviewTable
          key={column}
          label="Spellings"
          headings={['Spelling to keep, and rows', 'They differ in']}
          items={groups}
          ticks={ticks}
          nameOf={keptIn}
        >
          {(group) => (
            <>
              <td>
                <div role="radiogroup" aria-label="Spelling to keep" className={styles.spellings}>
                  {group.spellings.map(({ value: text, rows }) => (
                    <label key={text}>
                      <input
                        type="radio"
                        name={`kept ${groups.indexOf(group)}`}
                        checked={text === keptIn(group)}
                        onChange={() => {
                          setKept(new Map(kept).set(group, text));
                          ticks.set([group], true);
                        }}
                      />
                      <Chip text={text} look={text === keptIn(group) ? 'new' : undefined} />{' '}
                      <small>{formatCount(rows)}</small>
                    </label>
                  ))}
                </div>
              </td>
              <td>{group.isSure ? 'Case, accents, spacing or order' : <Doubtful>Letters</Doubtful>}</td>
            </>
          )}
        </ReviewTable>
      )}
    </Dialog>
  );
}
