import type { ReactElement } from 'react';
import { dimensionOf } from '../../nodes/registry';
import type { Stewarded } from '../../nodes/stewardship';
import { DIMENSIONS } from '../../nodes/dimensions';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import { useFlow } from '../state/flow-store';
import { asOptions } from '../ui/options';
import { Picker } from '../ui/Picker';

type Props = Pick<EditorProps<string>, 'id' | 'field' | 'value' | 'set' | 'type'>;

/** Any text will do. The list has the `usual` ones, and those that the flow uses already. */
function Named(
  props: Props & { name: 'owner' | 'dimension'; usual?: readonly string[]; placeholder: string; note?: string },
): ReactElement {
  const { id, name, field, value, usual = [], placeholder, note, set, type } = props;
  const used = useFlow(({ flow }) => flow.nodes).flatMap((node: Stewarded) => node[name]?.trim() || []);
  const options = asOptions([...new Set([...usual, ...used.filter((text) => text !== value?.trim())])]);
  return (
    <Frame {...{ id, field, note }}>
      <Picker
        {...{ id, value, placeholder, options }}
        label={field.label}
        onPick={set}
        onType={(text) => type(text || undefined)}
      />
    </Frame>
  );
}

export const OwnerEditor = (props: Props): ReactElement => (
  <Named {...props} name="owner" placeholder="A person or a team" />
);

export function DimensionEditor(props: EditorProps<string>): ReactElement {
  const proposed = dimensionOf({ ...props.node, dimension: undefined });
  return (
    <Named
      {...props}
      name="dimension"
      usual={DIMENSIONS}
      placeholder={proposed ?? ''}
      note={`What it measures.${proposed ? ` Left empty, it is ${proposed}.` : ''}`}
    />
  );
}
