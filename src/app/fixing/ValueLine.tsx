import { ChevronDown, ChevronRight, Undo2 } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { asEarlier, columnAt } from '../../flow/corrections';
import type { ValueGroup } from '../../run/fixing/listing';
import { editFlow } from '../state/flow-store';
import { AcceptValueButton } from '../stewardship/AcceptButton';
import { Button, IconButton } from '../ui/Button';
import { Status } from '../ui/Status';
import { Chip, Verdict } from './Pieces';
import { RowsTable } from './RowsTable';
import { useSession } from './session';
import { useValueFix, type ValueFix } from './use-value-fix';
import styles from './values.module.css';
import { briefReason } from './wording';

interface ValueLineProps {
  group: ValueGroup;
  search?: string;
  /** The rows of the commonest value. */
  most: number;
  /** The value to offer. */
  nearest?: string;
  namesColumn: boolean;
  isOpen: boolean;
  onOpen: (isOpen: boolean) => void;
}

function Corrected({ group, onUndo }: { group: ValueGroup; onUndo: () => void }): ReactElement {
  const { checked, target } = useSession().of;
  const { rule, columns, cells, correctedTo } = group;
  const undo = (): void => {
    editFlow((flow) =>
      columns.reduce(
        (edited, column, i) => asEarlier(edited, checked, rule, columnAt(flow, rule, target, column), cells[i] ?? ''),
        flow,
      ),
    );
    onUndo();
  };
  return (
    <div className={styles.change}>
      <span className={styles.given}>
        {correctedTo.length === 1 ? <Chip text={correctedTo.join('')} look="new" /> : 'Several values'}
      </span>
      <Status tone="unknown">Not checked yet</Status>
      <Button variant="quiet" icon={Undo2} className={styles.last} onClick={undo}>
        Undo
      </Button>
    </div>
  );
}

function saveLabel({ isAlways, count, isSaving }: ValueFix, { rows }: ValueGroup): string {
  if (isSaving) return 'Fixing…';
  if (isAlways) return 'Always replace';
  return `Fix ${count === rows && rows > 1 ? 'all ' : ''}${counted(count, 'row')}`;
}

/** What else there is to choose once a value is open. */
function Options({ fix, group }: { fix: ValueFix; group: ValueGroup }): ReactElement {
  const { columns, rule } = group;
  const accept = <AcceptValueButton variant="link" rule={rule} target={useSession().of.target} value={group} />;
  if (columns.length > 1) {
    return (
      <div className={styles.options}>
        <label>
          Column to change
          <select value={fix.index} onChange={({ target }) => fix.set({ index: Number(target.value) })}>
            {columns.map((name, index) => (
              <option key={name} value={index}>
                {name}
              </option>
            ))}
          </select>
        </label>
        {accept}
      </div>
    );
  }
  const holders = fix.tried.trial?.holders;
  const reach = `Every row that holds it${holders === undefined ? '' : ` (${formatCount(holders)} now)`}, in later files too.`;
  return (
    <div className={styles.options}>
      <label>
        <input
          type="checkbox"
          checked={fix.isAlways}
          onChange={({ target }) => fix.set({ isAlways: target.checked })}
        />
        Always replace this value
      </label>
      <span>{fix.isAlways ? reach : 'Otherwise the fix stays with the ticked rows, in later files too.'}</span>
      {accept}
    </div>
  );
}

/** One failing value: its rows, and the field that fixes them. */
export function ValueLine({ group, search, most, nearest, namesColumn, isOpen, onOpen }: ValueLineProps): ReactElement {
  const { columns, cells, rows, corrected, message } = group;
  const fix = useValueFix(group, search);
  const line = useRef<HTMLLIElement>(null);
  const isDone = corrected >= rows;
  const name = columns.map((column, i) => `${column} ${cells[i] || 'empty'}`).join(', ') || group.rule;
  const focusOn = (wanted: string, within: Element | null | undefined = line.current): void =>
    (within?.querySelector<HTMLElement>(wanted) ?? line.current?.querySelector('button'))?.focus();
  const propose = (to: string): void => {
    fix.set({ to });
    onOpen(true);
    focusOn('[data-new]');
  };
  const save = async (): Promise<void> => {
    const isWhole = fix.count + corrected >= rows;
    if (!(await fix.save())) return;
    if (isWhole) onOpen(false);
    focusOn('[data-new]', isWhole ? (line.current?.nextElementSibling ?? null) : line.current);
  };
  return (
    <li ref={line} className={styles.value} data-open={isOpen || undefined} aria-label={name}>
      <div className={styles.line}>
        <IconButton
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`Rows with ${name}`}
          aria-expanded={isOpen}
          onClick={() => onOpen(!isOpen)}
        />
        <span className={styles.cells}>
          {namesColumn && <small>{columns.join(', ')}</small>}
          {cells.map((text, i) => (
            <Chip key={columns[i]} text={text} look={isDone ? 'replaced' : 'wrong'} />
          ))}
        </span>
        <span className={styles.count}>
          <b>{formatCount(rows)}</b>
          <span style={{ width: `${(50 * rows) / most}%` }} />
        </span>
        <span className={styles.why} title={message}>
          {briefReason(message)}
        </span>
        {isDone && <Corrected group={group} onUndo={() => focusOn('button')} />}
        {!isDone && columns.length > 0 && (
          <form
            className={styles.change}
            onSubmit={(event) => {
              event.preventDefault();
              void save();
            }}
          >
            <input
              data-new
              aria-label={`New value for ${name}`}
              placeholder={fix.to === '' ? 'empty' : 'New value'}
              value={fix.to ?? ''}
              onChange={({ target: { value } }) => (value ? propose(value) : fix.set({ to: undefined }))}
              onKeyDown={({ key }) => key === 'Escape' && fix.set({ to: undefined })}
            />
            {fix.to === undefined ? (
              <>
                {nearest !== undefined && (
                  <Button variant="link" className={styles.nearest} title={nearest} onClick={() => propose(nearest)}>
                    Use {nearest}
                  </Button>
                )}
                {fix.was !== '' && (
                  <Button variant="link" onClick={() => propose('')}>
                    Make empty
                  </Button>
                )}
                {corrected > 0 && <small>{formatCount(corrected)} corrected</small>}
              </>
            ) : (
              <>
                <Verdict tried={fix.tried} />
                <Button
                  variant="primary"
                  type="submit"
                  className={styles.last}
                  disabled={fix.count <= 0 || fix.to === fix.was}
                >
                  {saveLabel(fix, group)}
                </Button>
              </>
            )}
          </form>
        )}
      </div>
      {isOpen && !isDone && columns.length > 0 && <Options fix={fix} group={group} />}
      {isOpen && <RowsTable scope={fix.scope} atFirst={6} fix={isDone ? undefined : fix} />}
    </li>
  );
}
