import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Steps } from '../runs/Steps';
import { startRun } from '../state/run-store';
import { Button } from '../ui/Button';
import type { Panel } from './panel';
import { Placeholder } from './Placeholder';
import styles from './Results.module.css';
import { TableBody } from './TableBody';

const AFTER_A_RUN = {
  errors: 'each row that breaks a rule is listed here, with the reason',
  target: 'the rows that passed are here, ready to download',
  summary: 'each broken rule is listed here, with its count',
  matches: 'each duplicate is listed here with its survivor',
  changes: 'each cell that a correction changed is listed here',
  status: 'the errors are listed here, with the day on which each was first seen',
  sql: 'its steps are listed here, with the SQL of each',
};

export function PanelBody({ panel }: { panel: Panel }): ReactElement | null {
  const { table, shown, last, graph } = panel;
  if (table) return <TableBody key={`${table.role} ${table.name}`} panel={panel} table={table} />;
  if (shown.table === 'rows') return null;
  if (shown.table === 'sql' && last.run) {
    return (
      <div className={styles.steps}>
        <Steps steps={last.run.steps} />
      </div>
    );
  }
  if (graph.flow.nodes.length === 0)
    return <Placeholder title="No rows yet">Drop a file on the canvas, and its rows show here.</Placeholder>;
  const run = (
    <Button icon={Play} onClick={() => void startRun()}>
      Run the flow
    </Button>
  );
  return (
    <Placeholder title={last.run ? 'Nothing here yet' : 'Not run yet'} action={run}>
      After a run{last.run?.status === 'error' && ' that does not fail'}, {AFTER_A_RUN[shown.table]}.
    </Placeholder>
  );
}
