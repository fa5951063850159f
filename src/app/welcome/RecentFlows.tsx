import {
  Archive,
  CalendarClock,
  Download,
  Ellipsis,
  FolderOpen,
  Plus,
  TriangleAlert,
  Upload,
  Workflow,
} from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { describeProblem, type Problem } from '../../errors/sluice-error';
import { filesOf } from '../../flow/source-files';
import { storeNoun } from '../../workspace/active.browser';
import type { ListedFlow } from '../../workspace/store';
import { chooseZip, openExport } from '../project/transfer';
import { nextRun } from '../schedule/next-run';
import { openSchedule, readSchedules, type Statuses } from '../schedule/schedules';
import { FlowMenu } from '../shell/FlowMenu';
import { deleteForGood, restore } from '../state/flow-actions';
import { chooseFiles } from '../state/intake';
import { startFlow } from '../state/open-flow';
import { designerOf, hrefOf } from '../state/route';
import { useStored } from '../state/stored';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';
import { Status } from '../ui/Status';
import { lastResult, whenText } from './last-result';
import styles from './RecentFlows.module.css';

function FlowRow({
  id,
  flow,
  lastRun,
  updatedAt,
  schedule,
}: ListedFlow & { schedule?: Statuses[string] }): ReactElement {
  const next = nextRun(schedule);
  return (
    <li className={styles.row}>
      <Workflow aria-hidden />
      <a href={hrefOf(designerOf(id))}>{flow.name}</a>
      {next ? (
        <span>
          <Button
            variant="link"
            icon={next.isProblem ? TriangleAlert : CalendarClock}
            title={next.more}
            onClick={() => openSchedule({ id, flow })}
          >
            {next.text}
          </Button>
        </span>
      ) : (
        <span className={styles.files}>{filesOf(flow).join(', ')}</span>
      )}
      {lastResult(lastRun).map(({ tone, text }) => (
        <span key={text}>{tone ? <Status tone={tone}>{text}</Status> : text}</span>
      ))}
      <span className={styles.when}>{whenText(updatedAt)}</span>
      <FlowMenu id={id} flow={flow} trigger={<IconButton label={`Actions for ${flow.name}`} icon={Ellipsis} />} />
    </li>
  );
}

function DeletedFlows({ flows }: { flows: ListedFlow[] }): ReactElement {
  return (
    <details className={styles.deleted}>
      <summary>Recently deleted ({flows.length})</summary>
      <p>A deleted flow can be restored for a day. Then it goes for good, with its files, tables and runs.</p>
      <ul className={styles.list}>
        {flows.map(({ id, flow }) => (
          <li key={id}>
            <span>{flow.name}</span>
            <Button onClick={() => restore(id)}>Restore</Button>
            <Button onClick={() => deleteForGood(id)}>Delete for good</Button>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** So many leave the way to a new file in view on a laptop. */
const FIRST_FEW = 7;

export function RecentFlows({ found }: { found?: ListedFlow[] | Problem }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const schedules = useStored(() => readSchedules().catch((): Statuses => ({})));
  const all = (Array.isArray(found) ? found : [])
    .map((one) => ({ ...one, updatedAt: Math.max(one.updatedAt, one.lastRun?.startedAt ?? 0) }))
    .sort((a, b) => b.updatedAt - a.updatedAt);
  const flows = all.filter(({ deletedAt }) => deletedAt === undefined);
  const deleted = all.filter(({ deletedAt }) => deletedAt !== undefined);
  return (
    <section aria-labelledby="recent">
      <div className={styles.head}>
        <h2 id="recent">Recent flows</h2>
        <Button variant="quiet" icon={FolderOpen} onClick={() => chooseFiles({ wants: 'flow' })}>
          Open a flow or a contract
        </Button>
        <Button variant="quiet" icon={Plus} onClick={() => startFlow()}>
          Blank flow
        </Button>
        <Menu trigger={<IconButton label="Export and import" icon={Archive} />} align="end">
          <MenuItem icon={Download} disabled={flows.length === 0} onSelect={() => openExport()}>
            Export all flows
          </MenuItem>
          <MenuItem icon={Upload} onSelect={chooseZip}>
            Import a zip
          </MenuItem>
        </Menu>
      </div>
      {flows.length > 0 && (
        <ul className={styles.list}>
          {(showsAll ? flows : flows.slice(0, FIRST_FEW)).map((flow) => (
            <FlowRow key={flow.id} {...flow} schedule={schedules?.[flow.id]} />
          ))}
        </ul>
      )}
      {flows.length > FIRST_FEW && (
        <Button variant="link" className={styles.more} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show the latest only' : `Show all ${flows.length} flows`}
        </Button>
      )}
      {found && flows.length === 0 && (
        <p className={styles.none}>
          {Array.isArray(found)
            ? `The flows that you make are saved in this ${storeNoun()}, and listed here.`
            : describeProblem(found)}
        </p>
      )}
      {deleted.length > 0 && <DeletedFlows flows={deleted} />}
    </section>
  );
}
