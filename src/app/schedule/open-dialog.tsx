import type { ReactElement } from 'react';
import { periodsOf } from '../../run/workspace/versions';
import { project } from '../../workspace/active.browser';
import { allRuns } from '../../workspace/runs.browser';
import type { FlowRef } from '../engine/requests';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { ScheduleDialog } from './ScheduleDialog';
import { readSchedules } from './schedules';

const NO_PROJECT = {
  title: 'Schedules need a project folder',
  description:
    'A browser runs nothing while it is closed. Start Sluice with "npm start" or "sluice serve --project", open the address that it prints, and bring this flow there.',
};

const NO_RUN = {
  title: 'Run the flow first',
  description: 'A schedule runs a version that you have tried, never a draft. Each run makes one.',
};

export async function dialogFor(of: FlowRef): Promise<(close: () => void) => ReactElement> {
  const [runs, statuses] = await Promise.all([project ? allRuns(of.id) : [], readSchedules()]);
  // A version that came back is offered once, as it last ran.
  const versions = [...new Map(periodsOf(runs).map((period) => [period.version, period])).values()].toReversed();
  return (close) =>
    versions.length > 0 ? (
      <ScheduleDialog of={of} versions={versions} status={statuses[of.id]} close={close} />
    ) : (
      <Dialog {...(project ? NO_RUN : NO_PROJECT)} onClose={close} actions={<Button onClick={close}>Close</Button>} />
    );
}
