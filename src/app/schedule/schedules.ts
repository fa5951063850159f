import type { ScheduleCalls, ScheduleStatus } from '../../project/schedules/schedule';
import { project } from '../../workspace/active.browser';
import { ProjectClient } from '../../workspace/project/client.browser';
import type { FlowRef } from '../engine/requests';
import { openDialog } from '../ui/dialogs';
import { notify, notifyOf } from '../ui/notices';

export type Statuses = Record<string, Partial<ScheduleStatus>>;

export const scheduleCalls = (): ScheduleCalls => new ProjectClient(project?.token ?? '').calls();

export const readSchedules = async (): Promise<Statuses> => (project ? scheduleCalls().schedules() : {});

export function openSchedule(of: FlowRef): void {
  import('./open-dialog').then(async ({ dialogFor }) => openDialog(await dialogFor(of))).catch(notifyOf);
}

/** New rules and fixes do not reach a schedule by themselves. */
export async function remindOfSchedule(of: FlowRef): Promise<void> {
  const { plan, isBehind } = (await readSchedules())[of.id] ?? {};
  if (!plan || !isBehind) return;
  const text = `The schedule still runs version ${plan.flowVersion}, without the later changes and fixes.`;
  notify({ text, action: { label: 'Open the schedule', run: () => openSchedule(of) } });
}
