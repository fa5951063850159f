import type { RunRecord } from '../../run/workspace/runs';
import { engine } from '../engine/client';
import type { FlowRef } from '../engine/requests';
import { openDialog } from '../ui/dialogs';
import { notifyOf } from '../ui/notices';
import { saveFile } from '../ui/save-file';

// Each dialog's code is fetched when it is first opened.

export function sendToOwners(): void {
  import('./SendDialog').then(({ SendDialog }) => openDialog((close) => <SendDialog close={close} />), notifyOf);
}

export function exportSql(of: FlowRef): void {
  import('./SqlDialog').then(({ SqlDialog }) => openDialog((close) => <SqlDialog {...of} close={close} />), notifyOf);
}

export function saveReport({ flowId, session, flow }: RunRecord, withExamples: boolean): void {
  engine()
    .report(flowId, session, withExamples)
    .then((report) => saveFile(report, `${flow.name} run ${session}.html`), notifyOf);
}
