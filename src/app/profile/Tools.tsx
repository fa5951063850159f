import { Columns2, Copy, Info, KeyRound, Link2, X } from 'lucide-react';
import { Fragment, type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import type { TableProfile } from '../../profile/types';
import type { ProfileRecord } from '../../workspace/records';
import { profilesOf } from '../../workspace/profiles.browser';
import { Button } from '../ui/Button';
import { Menu, MenuItem, MenuLabel } from '../ui/Menu';
import { useStored } from '../state/stored';
import { Findings } from './Findings';
import styles from './page.module.css';
import { type ProfileRequest, pick } from './store';
import { TableDetail } from './TableDetail';
import type { Advice } from './use-advice';
import { type TableChoice, useTables } from './use-tables';
import { ageInWords } from './words';

interface ToolsProps {
  asked: ProfileRequest;
  record: ProfileRecord;
  profile: TableProfile;
  advice?: Advice;
  search: string;
  /** What the profile is being compared with. */
  other?: TableChoice;
  onSearch: (text: string) => void;
  onCompare: (other: TableChoice | undefined) => void;
}

/** The stored profiles of other rows, each once: those of files that this source read before, and the rest. */
async function storedChoices({
  flowId,
  input,
  subject,
}: ProfileRecord): Promise<Record<'earlier' | 'reports', TableChoice[]>> {
  const records = (await profilesOf(flowId))
    .filter((record) => record.status !== 'failed' && record.input !== input)
    .filter((record, index, all) => all.findIndex((other) => other.input === record.input) === index)
    .sort((a, b) => (b.replacedAt ?? b.startedAt) - (a.replacedAt ?? a.startedAt));
  const isEarlier = (record: ProfileRecord): boolean =>
    record.replacedAt !== undefined && JSON.stringify(record.subject) === JSON.stringify(subject);
  const choiceOf = (record: ProfileRecord): TableChoice => ({
    label: record.title,
    hint: ageInWords(record),
    asked: { record: record.id },
  });
  return {
    earlier: records.filter(isEarlier).map(choiceOf),
    reports: records.filter((record) => !isEarlier(record)).map(choiceOf),
  };
}

function CompareItems({ tables, record, onCompare }: ToolsProps & { tables: TableChoice[] }): ReactElement | null {
  const stored = useStored(() => storedChoices(record), [record]);
  if (!stored) return null;
  const groups = Object.entries({
    'Earlier files of this source': stored.earlier,
    'Tables of this flow': tables,
    'Stored reports': stored.reports,
  }).filter(([, choices]) => choices.length > 0);
  return (
    <>
      {groups.map(([label, choices]) => (
        <Fragment key={label}>
          <MenuLabel>{label}</MenuLabel>
          {choices.map((choice, index) => (
            <MenuItem key={index} hint={choice.hint} onSelect={() => onCompare(choice)}>
              {choice.label}
            </MenuItem>
          ))}
        </Fragment>
      ))}
      {groups.length === 0 && (
        <MenuItem disabled onSelect={() => undefined}>
          Run the flow, or drop a newer file on the source, to have something to compare
        </MenuItem>
      )}
    </>
  );
}

/** The search for a column, what holds for the table as a whole, and the way to a comparison. */
export function Tools(props: ToolsProps): ReactElement {
  const { record, profile, advice, search, other, onSearch, onCompare } = props;
  // Read before the menu opens, so that its items do not shift under the pointer.
  const tables = useTables().filter((table) => JSON.stringify(table.asked) !== JSON.stringify(props.asked));
  const [isDetailed, setDetailed] = useState(false);
  const { duplicates, keys } = profile;
  const links = advice?.relationships.length ?? 0;
  const detail = { variant: 'quiet', onClick: () => setDetailed(true) } as const;
  return (
    <div className={styles.tools}>
      <input
        type="search"
        aria-label="Find a column"
        placeholder="Find a column"
        value={search}
        onChange={({ target }) => onSearch(target.value)}
      />
      {advice && !other && <Findings advice={advice} />}
      <Button variant="quiet" icon={Copy} onClick={() => pick({ what: 'duplicates' })}>
        {duplicates.rows > 0 ? counted(duplicates.rows, 'duplicate row') : 'No duplicate rows'}
      </Button>
      <Button icon={KeyRound} {...detail}>
        {keys.length > 0 ? counted(keys.length, 'candidate key') : 'No candidate key'}
      </Button>
      {links > 0 && (
        <Button icon={Link2} {...detail}>
          {counted(links, 'relationship')}
        </Button>
      )}
      <Button icon={Info} className={styles.apart} {...detail}>
        Details
      </Button>
      {other && (
        <Button variant="quiet" icon={X} onClick={() => onCompare(undefined)}>
          Stop comparing
        </Button>
      )}
      <Menu
        trigger={
          <Button variant="quiet" icon={Columns2}>
            Compare with…
          </Button>
        }
      >
        <CompareItems {...props} tables={tables} />
      </Menu>
      {isDetailed && <TableDetail {...{ record, profile, advice }} onClose={() => setDetailed(false)} />}
    </div>
  );
}
