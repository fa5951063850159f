import type { ReactElement } from 'react';
import { counted, listed } from '../../errors/wording';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import { useCopy } from '../state/copies';
import { Button } from '../ui/Button';
import { type TargetColumns, openLayout } from './Layout';

export function TargetColumnsEditor({ node, field, value, columns, set }: EditorProps<TargetColumns>): ReactElement {
  const hasLayout = useCopy(node)?.layout !== undefined;
  const empty = value?.flatMap(({ name, from }) => (from === '' ? name : [])) ?? [];
  const gaps = empty.length > 0 ? ` Left empty: ${listed(empty, 'and', 4)}.` : '';
  const note = value
    ? `It loads ${counted(value.length, 'column')}.${gaps}`
    : `It loads all ${counted(columns.length, 'column')} as they come.`;
  const loadAll = value && (
    <Button variant="link" onClick={() => set(undefined)}>
      Load all
    </Button>
  );
  return (
    <Frame field={field} aside={loadAll} note={columns.length > 0 && note}>
      <Button disabled={columns.length === 0} onClick={() => openLayout(node.name)}>
        {hasLayout ? 'Change the mapping' : 'Pick, rename or follow a template'}
      </Button>
    </Frame>
  );
}
