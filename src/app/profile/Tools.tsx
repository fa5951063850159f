import { Columns2, Copy, Info, KeyRound, Link2, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import type { TableProfile } from '../../profile/types';
import type { ProfileRecord } from '../../workspace/records';
import { profilesOf } from '../../workspace/profiles.browser';
import { formatMoment } from '../runs/run-words';
import { Button } from '../ui/Button';
import { Menu, MenuItem, MenuLabel } from '../ui/Menu';
import { useStored } from '../state/stored';
import styles from './page.module.css';
import { type Asked, pick } from './store';
import { TableDetail } from './TableDetail';
import type { Advice } from './use-advice';
import { type Choice, useTables } from './use-tables';

interface ToolsProps {
  asked: Asked;
  record: ProfileRecord;
  profile: TableProfile;
  advice?: Advice;
  search: string;
  /** What the profile is being compared with. */
  other?: Choice;
  onSearch: (text: string) => void;
  onCompare: (other: Choice | undefined) => void;
}

async function earlierReports({ flowId, input }: ProfileRecord): Promise<Choice[]> {
  const records = await profilesOf(flowId);
  return records
    .filter((record) => record.profile && record.input !== input)
    .map(({ id, title, startedAt }) => ({ label: title, hint: formatMoment(startedAt), asked: { record: id } }));
}

function CompareItems({ asked, record, onCompare }: ToolsProps): ReactElement {
  const tables = useTables().filter((table) => JSON.stringify(table.asked) !== JSON.stringify(asked));
  const reports = useStored(() => earlierReports(record), [record]) ?? [];
  const item = (choice: Choice, index: number): ReactElement => (
    <MenuItem key={index} hint={choice.hint} onSelect={() => onCompare(choice)}>
      {choice.label}
    </MenuItem>
  );
  return (
    <>
      {tables.map(item)}
      {reports.length > 0 && <MenuLabel>Stored reports</MenuLabel>}
      {reports.map(item)}
      {tables.length + reports.length === 0 && (
        <MenuItem disabled onSelect={() => undefined}>
          Run the flow, or drop in a newer file, to have something to compare
        </MenuItem>
      )}
    </>
  );
}

/** The search for a column, what holds for the table as a whole, and the way to a comparison. */
export function Tools(props: ToolsProps): ReactElement {
  const { record, profile, advice, search, other, onSearch, onCompare } = props;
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
        <CompareItems {...props} />
      </Menu>
      {isDetailed && <TableDetail {...{ record, profile, advice }} onClose={() => setDetailed(false)} />}
    </div>
  );
}
