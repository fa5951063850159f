import type { ReactElement } from 'react';
import type { Field } from '../../nodes/field';
import { target, type TargetNode } from '../../nodes/target';
import { Segmented } from '../inspector/controls/Segmented';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import { ChoiceEditor } from '../inspector/fields/plain';
import { setNodeFields } from '../state/node-actions';
import { takeTableKey } from './table-key';
import { loadInWords } from './words';

type Props = Pick<TargetNode, 'table' | 'mode'> & { onChange: (mode: TargetNode['mode']) => void };

/** A table's mode has no default, since one of the three deletes rows. */
export function TableMode({ table, mode, onChange }: Props): ReactElement {
  const field = target.fields.mode as Field<TargetNode['mode']>;
  return (
    <Frame field={field} note={mode && `Run ${loadInWords(mode, table)}.`}>
      <Segmented label={field.label} choices={field.choices ?? []} value={mode} onChange={onChange} />
    </Frame>
  );
}

export function LoadModeEditor(props: EditorProps<string>): ReactElement {
  const { name, connection, table, mode }: TargetNode = props.node;
  if (connection === undefined) return <ChoiceEditor {...props} />;
  function choose(chosen: TargetNode['mode']): void {
    setNodeFields(name, { mode: chosen }, `${name} ${chosen}`);
    takeTableKey(name, `${name} ${chosen}`);
  }
  return <TableMode {...{ table, mode }} onChange={choose} />;
}
