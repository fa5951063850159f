import { type ReactElement, useState } from 'react';
import { SluiceError } from '../../../errors/sluice-error';
import type { ScriptRecord } from '../../../workspace/records';
import { addScript, saveScript } from '../../../workspace/registry.browser';
import { storage } from '../../../workspace/storage.browser';
import { notify, notifyOf } from '../../ui/notices';
import { FormDialog, NameField } from '../FormDialog';
import starter from './starter.py?raw';
import { openEntry } from './store';

const LARGEST_SCRIPT = 5_000_000;

/** An open editor keeps its own text, so it is closed first. */
async function putAndOpen(script: ScriptRecord, put: (script: ScriptRecord) => Promise<unknown>): Promise<void> {
  openEntry();
  await put(script);
  openEntry({ kind: 'script', name: script.module });
}

async function takeScript(file: File): Promise<void> {
  if (!/\.py$/i.test(file.name) || file.size > LARGEST_SCRIPT)
    throw new SluiceError({ cause: `${file.name} cannot be a script.`, remedy: 'Choose a .py file of up to 5 MB.' });
  const script = { module: file.name.slice(0, -3).replaceAll(/\W/g, '_'), source: await file.text() };
  if (!(await storage.scripts.get(script.module))) return putAndOpen(script, addScript);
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

export function NewScript({ onClose }: { onClose: () => void }): ReactElement {
  const [name, setName] = useState('');
  return (
    <FormDialog
      title="Write a script"
      description="Its name has letters, digits and _ only. It starts as a small example."
      action="Create"
      submit={() => putAndOpen({ module: name.trim().replace(/\.py$/, ''), source: starter }, addScript)}
      onClose={onClose}
    >
      <NameField name={name} onChange={setName} />
    </FormDialog>
  );
}
