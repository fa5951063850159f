import { ArrowRight, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted, formatCount, listed } from '../../errors/wording';
import type { Fix } from '../../flow/corrections';
import { CellText } from '../grid/CellText';
import { signedBy } from '../stewardship/days';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './pieces.module.css';
import type { Tried } from './session';

export function Chip({ text, look }: { text: string; look?: 'wrong' | 'replaced' | 'new' }): ReactElement {
  return (
    <span className={styles.chip} data-look={look} data-empty={text === '' || undefined} title={text.slice(0, 500)}>
      <CellText text={text} />
    </span>
  );
}

export function WasTo({ was, to }: { was: string; to: string }): ReactElement {
  return (
    <span className={styles.wasTo}>
      <Chip text={was} /> <ArrowRight role="img" aria-label="becomes" /> <Chip text={to} look="new" />
    </span>
  );
}

export function Verdict({ tried: { trial, isWaiting } }: { tried: Tried }): ReactElement {
  const { failing, rows = 0 } = trial ?? {};
  return (
    <output className={styles.verdict}>
      {isWaiting && <Status tone="unknown">Checking</Status>}
      {failing === 0 && rows > 0 && <Status tone="passed">Passes this rule</Status>}
      {!!failing && (
        <Status tone="rejected">{failing < rows ? `${formatCount(failing)} would still fail` : 'Still fails'}</Status>
      )}
    </output>
  );
}

function rowsInWords({ isAlways, changes }: Fix): string {
  if (isAlways) return 'always';
  const cells = Object.entries(changes[0]?.row ?? {});
  return changes.length === 1 && cells.length === 1
    ? `where ${cells[0]?.join(' is ')}`
    : `in ${counted(changes.length, 'row')}`;
}

const MOST_NAMED = 20;

function RowKeys({ fix: { changes } }: { fix: Fix }): ReactElement {
  const named = changes
    .slice(0, MOST_NAMED)
    .map(({ row = {} }) =>
      listed(Object.entries(row).map(([name, text]) => `${name} is ${text === '' ? 'empty' : text}`)),
    );
  return (
    <details className={styles.keys}>
      <summary>Which rows</summary>
      {named.map((text, i) => (
        <p key={i}>{text}</p>
      ))}
      {changes.length > MOST_NAMED && <p>and {formatCount(changes.length - MOST_NAMED)} more</p>}
    </details>
  );
}

interface FixLineProps {
  fix: Fix;
  verb: 'Undo' | 'Remove';
  /** Whether it can be opened to read the cells that it goes by. */
  hasKeys?: boolean;
  /** How many of its changes find nothing in the present files. */
  unused: number;
  onExplain: () => void;
  onRemove: () => void;
}

export function FixLine({ fix, verb, hasKeys, unused, onExplain, onRemove }: FixLineProps): ReactElement {
  const { column, was, to, isAlways, reason, changes } = fix;
  return (
    <li className={styles.fix}>
      <div>
        <p>
          <strong>{column}</strong> {rowsInWords(fix)}
        </p>
        <WasTo was={was} to={to} />
        <p>
          {[signedBy(fix), reason].filter(Boolean).join(': ')}{' '}
          <Button variant="link" onClick={onExplain}>
            {reason === undefined ? 'Say why' : 'Edit'}
          </Button>
        </p>
        {unused > 0 && (
          <Status tone="unknown">
            {unused < changes.length ? counted(unused, 'no longer applies', 'no longer apply') : 'No longer applies'}
          </Status>
        )}
        {hasKeys && !isAlways && <RowKeys fix={fix} />}
      </div>
      <Button
        variant="quiet"
        icon={verb === 'Undo' ? Undo2 : undefined}
        aria-label={`${verb} ${column}: ${was || 'empty'} to ${to || 'empty'}`}
        onClick={({ currentTarget }) => {
          currentTarget.closest<HTMLElement>('[data-fixes]')?.focus();
          onRemove();
        }}
      >
        {verb}
      </Button>
    </li>
  );
}
