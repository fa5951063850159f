import { SluiceError } from '../../../errors/sluice-error';
import type { ScriptRecord } from '../../../workspace/records';
import { addScript, readScript, saveScript } from '../../../workspace/registry.browser';
import { notify, notifyOf } from '../../ui/notices';
import { openEntry } from './store';

const LARGEST_SCRIPT = 5_000_000;

export async function putAndOpen(script: ScriptRecord, put: (script: ScriptRecord) => Promise<unknown>): Promise<void> {
  await put(script);
  openEntry({ kind: 'script', name: script.module });
}

export const isScript = ({ name }: File): boolean => /\.py$/i.test(name);

export async function takeScript(file: File): Promise<void> {
  if (!isScript(file) || file.size > LARGEST_SCRIPT)
    throw new SluiceError({ cause: `${file.name} cannot be a script.`, remedy: 'Choose a .py file of up to 5 MB.' });
  const script = { module: file.name.slice(0, -3).replaceAll(/\W/g, '_'), source: await file.text() };
  if (!(await readScript(script.module))) return putAndOpen(script, addScript);
  notify({
    text: `There is a script ${script.module}.py already.`,
    isProblem: true,
    action: { label: 'Replace it', run: () => void putAndOpen(script, saveScript).catch(notifyOf) },
  });
}

export function uploadScript(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.py' });
  input.addEventListener('change', () => void Promise.all(Array.from(input.files ?? [], takeScript)).catch(notifyOf));
  input.click();
}
