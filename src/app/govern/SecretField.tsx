import { type ReactElement, use, useState } from 'react';
import { isOneName, namesIn } from '../../http/values';
import { FormRow } from '../environment/form';
import { SecretInput } from '../environment/SecretInput';
import { secretAt } from '../environment/store';
import { referenceTo } from '../services/run/secrets';
import { originOf } from './completion';
import { CallScope } from './TemplateInput';

interface SecretFieldProps {
  label: string;
  /** What the flow holds. */
  value: string | undefined;
  /** The property that a typed secret becomes, and the address that it is for. */
  property: string;
  address: string;
  isShown?: boolean;
  onChange: (reference: string | undefined) => void;
}

/** Takes a secret or a `${property}`. The flow only ever gets the latter. */
export function SecretField({
  label,
  value = '',
  property,
  address,
  isShown,
  onChange,
}: SecretFieldProps): ReactElement {
  const [scope, [draft, setDraft]] = [use(CallScope), useState<string>()];
  const [name] = isOneName(value) ? namesIn(value) : [];
  const typed = name === undefined ? undefined : secretAt(name, address);
  const text = draft ?? typed ?? value;
  const origin = typed === undefined && name !== undefined && originOf(name, scope);
  const note = origin
    ? `${origin}.`
    : typed !== undefined && `The flow holds only ${value}. The value ends with this page.`;
  return (
    <FormRow label={label} note={note}>
      {(id) => (
        <SecretInput
          id={id}
          isShown={isShown || isOneName(text)}
          value={text}
          placeholder="Type it, or name a ${property}"
          onFocus={({ target }) => target.select()}
          onBlur={() => setDraft(undefined)}
          onChange={({ target }) => {
            setDraft(target.value);
            onChange(referenceTo(target.value, property, address));
          }}
        />
      )}
    </FormRow>
  );
}
