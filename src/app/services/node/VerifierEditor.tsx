import type { ReactElement } from 'react';
import { nameFollowingColumn } from '../../../flow/naming';
import { builtInNamed } from '../../../services/lookup';
import type { EditorProps } from '../../inspector/fields/editor';
import { Frame } from '../../inspector/fields/Frame';
import { editFlow } from '../../state/flow-store';
import { asOptions } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { VERIFIERS } from './adding';
import { withChoice } from './edits';

const NOTE = 'No cell changes, and a value that could be tidied passes. To tidy it too, use a DQ service.';

/** A built-in service, by what it judges. */
export function VerifierEditor({ id, node, field, value, columns }: EditorProps<string>): ReactElement {
  const pick = (picked: string): void => {
    const service = VERIFIERS.find(({ label }) => label === picked);
    if (service && service.name !== value)
      editFlow((flow) => nameFollowingColumn(flow, withChoice(flow, node, { service }, columns), node.name));
  };
  return (
    <Frame id={id} field={field} note={NOTE}>
      <Picker
        id={id}
        label={field.label}
        value={builtInNamed(value)?.label ?? value}
        placeholder="IBAN, VAT number, phone number…"
        options={asOptions(VERIFIERS.map(({ label }) => label))}
        onPick={pick}
      />
    </Frame>
  );
}
