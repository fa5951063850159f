import { removeNodes } from '../../flow/edits';
import { attachFiles } from '../state/files';
import { useFlow } from '../state/flow-store';
import { navigate, scorecardOf } from '../state/route';
import { runAsOf } from '../state/run-store';
import { select } from '../state/view-store';
import { notify } from '../ui/notices';
import type { EarlierDelivery } from './samples';

const DAY = 86_400_000;

/** Runs the open sample on each of its deliveries, dated back, and then shows what that comes to. */
export async function runDeliveries(
  deliveries: readonly (Omit<EarlierDelivery, 'folder'> & { file: File })[],
): Promise<void> {
  const { id, flow } = useFlow.getState();
  const isOpen = (): boolean => useFlow.getState().id === id;
  for (const { file, daysAgo, without = [] } of deliveries) {
    if (isOpen()) await attachFiles([file], flow.nodes[0]?.name);
    if (!isOpen() || !(await runAsOf(new Date(Date.now() - daysAgo * DAY), removeNodes(flow, without)))) return;
  }
  if (!isOpen()) return;
  useFlow.temporal.getState().clear();
  select();
  navigate(scorecardOf(id));
  notify({ text: `The sample ran ${deliveries.length} monthly deliveries, with the earlier ones dated back.` });
}
