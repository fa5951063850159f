import { type ReactElement, useState } from 'react';
import { isBuiltIn, type Service } from '../../services/lookup';
import { saveRule } from '../../workspace/registry.browser';
import { notify } from '../ui/notices';
import { ValueFields } from './EntryFields';
import { FormDialog, NameField } from './FormDialog';
import { openEntry } from './page/store';

interface RuleDialogProps {
  service: Service;
  parameters?: Record<string, string | number | boolean>;
  /** The name of the rule that is being edited. */
  replaces?: string;
  onClose: () => void;
}

export function RuleDialog({ service, parameters = {}, replaces, onClose }: RuleDialogProps): ReactElement {
  const [name, setName] = useState(replaces ?? '');
  const [values, setValues] = useState(parameters);
  async function submit(): Promise<void> {
    const set = Object.entries(values).flatMap(([key, value]) => (value === '' ? [] : [[key, String(value)] as const]));
    const rule = { name: name.trim(), service: service.name, parameters: Object.fromEntries(set) };
    await saveRule(rule, isBuiltIn(service) ? undefined : service, replaces);
    openEntry({ kind: 'rule', name: rule.name });
    notify({ text: `Saved the rule ${rule.name}. Any DQ service node can pick it.` });
  }
  return (
    <FormDialog
      title={replaces ? 'Edit the rule' : 'Save as a rule'}
      description={`A rule is ${service.name} with these values, under a name of its own, for any flow.`}
      action="Save"
      {...{ submit, onClose }}
    >
      <NameField name={name} onChange={setName} />
      <ValueFields
        entries={service.parameters ?? []}
        values={values}
        onChange={(key, value) => setValues({ ...values, [key]: value })}
      />
    </FormDialog>
  );
}
