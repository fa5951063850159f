import { type ReactElement, useMemo, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { exceptionsOf, withoutExceptions } from '../../flow/exceptions';
import { coverOf, type Exception } from '../../nodes/exceptions';
import type { FlowNode } from '../../nodes/kind';
import { LongList } from '../inspector/controls/LongList';
import { editFlow } from '../state/flow-store';
import { offerUndo } from '../state/undo-offer';
import { today } from '../state/user-name';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { AcceptDialog } from './AcceptDialog';
import { dayInWords, lapseOf, signedBy } from './days';
import styles from './stewardship.module.css';
import { useUnused } from './use-unused';
import { rowInWords } from './wording';

interface Listed {
  rule: string;
  exception: Exception;
  lapse: ReturnType<typeof lapseOf>;
  isUnused: boolean;
}

/** The rules' exceptions, those that end first at the top. */
export function useExceptions(rules: readonly FlowNode[]): Listed[] {
  const unused = useUnused(rules, exceptionsOf);
  return useMemo(() => {
    const day = today();
    const all = rules.flatMap((node) =>
      exceptionsOf(node).map((exception) => {
        const lapse = lapseOf(exception, day);
        return { rule: node.name, exception, lapse, isUnused: unused.has(exception) && !lapse?.hasLapsed };
      }),
    );
    return all.toSorted((a, b) => (a.exception.until ?? '9999').localeCompare(b.exception.until ?? '9999'));
  }, [rules, unused]);
}

function remove(gone: readonly Listed[]): void {
  const exceptions = gone.map(({ exception }) => exception);
  const rules = [...new Set(gone.map(({ rule }) => rule))];
  editFlow((flow) => rules.reduce((edited, rule) => withoutExceptions(edited, rule, exceptions), flow));
  offerUndo(`${counted(gone.length, 'exception was', 'exceptions were')} removed.`);
}

function Line({ one, namesRule, onChange }: { one: Listed; namesRule?: boolean; onChange: () => void }): ReactElement {
  const { rule, exception, lapse, isUnused } = one;
  const { row, reason, until } = exception;
  const about = [namesRule && rule, signedBy(exception), until ? `until ${dayInWords(until)}` : 'no end date'];
  return (
    <li className={styles.exception}>
      <div>
        <strong title={rowInWords(row, Infinity)}>{rowInWords(row)}</strong>
        <p>{reason}</p>
        <small>{about.filter(Boolean).join(' · ')}</small>
      </div>
      <div className={styles.marks}>
        {lapse && (
          <Status pill tone={lapse.hasLapsed ? 'rejected' : 'warned'}>
            {lapse.words}
          </Status>
        )}
        {isUnused && (
          <Status pill tone="unknown">
            Matches nothing now
          </Status>
        )}
        <Button variant="link" aria-label={`Change the exception where ${rowInWords(row)}`} onClick={onChange}>
          Change
        </Button>
        <Button
          variant="link"
          aria-label={`Remove the exception where ${rowInWords(row)}`}
          onClick={() => remove([one])}
        >
          Remove
        </Button>
      </div>
    </li>
  );
}

export function ExceptionList({ rules, namesRules }: { rules: FlowNode[]; namesRules?: boolean }): ReactElement {
  const all = useExceptions(rules);
  const [changed, setChanged] = useState<Listed>();
  const spent = [
    { some: all.filter(({ lapse }) => lapse?.hasLapsed), words: ['has lapsed', 'have lapsed'] },
    { some: all.filter(({ isUnused }) => isUnused), words: ['matches nothing', 'match nothing'] },
  ].filter(({ some }) => some.length > 0 && all.length > 1);
  const names = all.map(({ rule, exception }) =>
    [rule, exception.reason, exception.by, ...Object.values(exception.row)].join(' '),
  );
  return (
    <div className={styles.exceptions}>
      {spent.length > 0 && (
        <div className={styles.buttons}>
          {spent.map(({ some, words }) => (
            <Button key={words[0]} onClick={() => remove(some)}>
              Remove {formatCount(some.length)} that {words[Number(some.length > 1)]}
            </Button>
          ))}
        </div>
      )}
      <LongList label="Exceptions" noun="exceptions" names={names}>
        {(place) => {
          const one = all[place] as Listed;
          const key = `${one.rule} ${coverOf(one.exception)}`;
          return <Line key={key} one={one} namesRule={namesRules} onChange={() => setChanged(one)} />;
        }}
      </LongList>
      {changed && (
        <AcceptDialog rule={changed.rule} earlier={changed.exception} onClose={() => setChanged(undefined)} />
      )}
    </div>
  );
}
