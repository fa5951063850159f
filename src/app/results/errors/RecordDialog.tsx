import { ChevronDown, ChevronUp, Wrench } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactElement, useMemo } from 'react';
import { describeProblem, problemOf } from '../../../errors/sluice-error';
import { counted, shortened } from '../../../errors/wording';
import type { PagedRows } from '../../grid/paged-rows';
import { mend } from '../../state/view-store';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { notifyOf } from '../../ui/notices';
import { type ErrorLine, rowAndFile } from '../error-table';
import type { Panel } from '../panel';
import tabs from '../TableTabs.module.css';
import { useLoaded } from '../use-loaded';
import { keyText, nameText } from './naming';
import { RecycledTag } from './parts';
import styles from './Record.module.css';
import { RecordView } from './RecordView';
import { type ErrorSheet, errorsOfRecord, isSameRecord, standInOf } from './sheet';
import { Way } from './Way';

interface RecordDialogProps {
  panel: Panel;
  sheet: ErrorSheet;
  rows: PagedRows;
  index: number;
  onOpen: (index: number) => void;
  onClose: () => void;
}

function titleOf(line: ErrorLine, { naming }: ErrorSheet): string {
  if (line.hasNoData) return standInOf(line);
  const parts = [keyText(line.cells, naming), nameText(line.cells, naming)].filter(Boolean);
  return parts.map((part) => shortened(part, 80)).join(' · ') || 'A record with no key';
}

/** "Row 7 was rejected in run 3, with 2 errors." */
function fateOf(line: ErrorLine, errors: ErrorLine[], { run, ranAs }: ErrorSheet): string {
  const { row, type, constraintType } = line;
  const [when, count] = [run ? ` in run ${run.session}` : '', counted(errors.length, 'error')];
  if (type === 'S')
    return `${row ? `Row ${row} of ${ranAs}` : `A row of ${ranAs}`} had ${count}${when}. It stays in the target.`;
  if (constraintType === 'TC') return `A check of all the rows failed${when}.`;
  const [subject, rejections] = [
    row ? `Row ${rowAndFile(line)}` : 'It',
    errors.filter((error) => error.type === 'F').length,
  ];
  const warnings = counted(errors.length - rejections, 'warning');
  if (rejections === 0) return `${subject} had ${warnings}${when}, and was not rejected.`;
  return `${subject} was rejected${when}, with ${counted(rejections, 'error')}${rejections < errors.length ? ` and ${warnings}` : ''}.`;
}

/** The nearest line of another record, in the view's order. */
async function neighbour(rows: PagedRows, from: number, by: 1 | -1, isOwn: (at: number) => boolean): Promise<number> {
  for (let at = from + by; at >= 0 && at < rows.shape.rows; at += by) {
    await rows.want(at, at);
    if (!isOwn(at)) return at;
  }
  return by > 0 ? rows.shape.rows - 1 : 0;
}

/** A record with all its errors and cells, and its way through the flow. */
export function RecordDialog({ panel, sheet, rows, index, onOpen, onClose }: RecordDialogProps): ReactElement | null {
  const row = rows.at(index);
  const line = useMemo(() => row && sheet.lineOf(row), [row, sheet]);
  const found = useLoaded(useMemo(() => line && (() => errorsOfRecord(line, sheet)), [line, sheet]));
  if (!line) return null;
  const errors = found.isWaiting ? undefined : found.value;
  const isOwn = (at: number): boolean => {
    const other = rows.at(at);
    return other !== undefined && isSameRecord(line, sheet.lineOf(other));
  };
  const step = (by: 1 | -1): void => void neighbour(rows, index, by, isOwn).then(onOpen, notifyOf);
  const actions = (
    <>
      <div className={styles.steps}>
        <Button variant="quiet" icon={ChevronUp} aria-disabled={index === 0} onClick={() => step(-1)}>
          Previous
        </Button>
        <Button
          variant="quiet"
          icon={ChevronDown}
          aria-disabled={index === rows.shape.rows - 1}
          onClick={() => step(1)}
        >
          Next
        </Button>
      </div>
      {line.row && line.type !== 'S' && (
        <Button icon={Wrench} onClick={() => mend(panel.target ?? '', panel.ruleNow(line.rule))}>
          Fix errors of this rule
        </Button>
      )}
      <Button variant="primary" onClick={onClose}>
        Close
      </Button>
    </>
  );
  const description = (
    <span className={styles.fate}>
      {line.isRecycled && <RecycledTag />}
      {found.error ? describeProblem(problemOf(found.error)) : errors && fateOf(line, errors, sheet)}
    </span>
  );
  return (
    <Dialog wide title={titleOf(line, sheet)} {...{ description, actions, onClose }}>
      <Tabs.Root defaultValue="record" className={styles.pages}>
        <Tabs.List className={tabs.tabs} aria-label="About this record">
          <Tabs.Trigger value="record" className={tabs.tab}>
            Record
          </Tabs.Trigger>
          <Tabs.Trigger value="way" className={tabs.tab}>
            Way through the flow
          </Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="record" key={index}>
          <RecordView line={line} errors={errors ?? [line]} sheet={sheet} panel={panel} />
        </Tabs.Content>
        <Tabs.Content value="way">{errors && <Way key={index} errors={errors} sheet={sheet} />}</Tabs.Content>
      </Tabs.Root>
    </Dialog>
  );
}
