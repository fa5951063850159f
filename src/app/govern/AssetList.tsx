import type { ReactElement, ReactNode } from 'react';
import type { CallNode } from '../../nodes/govern-call';
import type { FlowNode } from '../../nodes/kind';
import { setValues } from '../inspector/field-edits';
import { Frame } from '../inspector/fields/Frame';
import { placeNodes } from '../state/node-actions';
import { reveal, useView } from '../state/view-store';
import { Button } from '../ui/Button';
import { namesAssetType, withNewList } from './edits';
import styles from './govern.module.css';
import { ListPicker } from './ListPicker';

/** Gives the inspector's new node the focus, which went with the button that made it. */
export function focusCall(): void {
  const [name] = useView.getState().selected;
  if (name !== undefined) reveal(name, 'path');
}

/** Adds the ready call for a type's assets, as the list that this foreign key looks in. */
export function NewListButton({ foreignKey }: { foreignKey: FlowNode }): ReactElement {
  function add(): void {
    placeNodes((flow) => withNewList(flow, foreignKey));
    focusCall();
  }
  return (
    <div>
      <Button variant="link" onClick={add}>
        Use a list of assets from Govern
      </Button>
    </div>
  );
}

/** The one thing that a list of assets needs, without opening the call. */
export function AssetType({ node }: { node: CallNode }): ReactNode {
  const { parameters = [] } = node;
  const index = parameters.findIndex((one) => one.in === 'path' && namesAssetType(one));
  const parameter = parameters[index];
  if (!parameter) return null;
  return (
    <div className={styles.rules}>
      <Frame field={{ label: 'Asset type' }}>
        <ListPicker
          of="types"
          node={node}
          label="Asset type"
          uid={String(parameter.value ?? '')}
          onPick={(value) => setValues(node, { parameters: parameters.with(index, { ...parameter, value }) })}
        />
      </Frame>
    </div>
  );
}
