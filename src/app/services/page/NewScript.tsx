import { type ReactElement, useState } from 'react';
import { addScript } from '../../../workspace/registry.browser';
import { FormDialog, NameField } from '../FormDialog';
import starter from './starter.py?raw';
import { putAndOpen } from './uploads';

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
