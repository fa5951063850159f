import { counted, listed } from '../../errors/wording';
import type { ImportedBundle } from '../../workspace/bundle/unpack.browser';
import { engine } from '../engine/client';
import type { FlowRef } from '../engine/requests';
import { HOME, navigate } from '../state/route';
import { openDialog } from '../ui/dialogs';
import { notify, notifyOf, withdraw } from '../ui/notices';

/** Without a flow, the whole workspace. */
export function openExport(of?: FlowRef): void {
  import('./ExportDialog').then(
    ({ ExportDialog }) => openDialog((close) => <ExportDialog of={of} close={close} />),
    notifyOf,
  );
}

export function tellOf({ flows, leftOut }: ImportedBundle, verb: string): void {
  const [only] = flows;
  notify({ text: `${verb} ${only && flows.length === 1 ? only.name : counted(flows.length, 'flow')}.` });
  if (leftOut.length > 0)
    notify({ text: `Not taken over, since others here have the same name: ${listed(leftOut)}.`, isProblem: true });
}

/** A browser puts a number into the name of a second download. */
export const isExport = ({ name }: File): boolean => /\.sluice\b[^.]*\.zip$/i.test(name);

export async function importZip(file: File): Promise<void> {
  const text = `Importing ${file.name}…`;
  const address = location.href;
  notify({ text });
  tellOf(
    await engine()
      .importZip(file)
      .finally(() => withdraw(text)),
    'Imported',
  );
  // Its flows are listed before it ends, so the user may have opened one.
  if (location.href === address) navigate(HOME);
}

export function chooseZip(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.zip' });
  input.addEventListener('change', () => void (input.files?.[0] && importZip(input.files[0]).catch(notifyOf)));
  input.click();
}
