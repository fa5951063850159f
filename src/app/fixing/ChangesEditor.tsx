import { type ReactElement, useMemo } from 'react';
import { counted } from '../../errors/wording';
import type { Fix } from '../../flow/corrections';
import type { CellChange } from '../../nodes/correction';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import { useAnalysis } from '../state/analysis-store';
import { show } from '../state/view-store';
import { Button } from '../ui/Button';
import { FixList } from './FixList';

export function ChangesEditor({ node, field, value = [], set }: EditorProps<CellChange[]>): ReactElement {
  const nodes = useMemo(() => [node], [node]);
  const changed = useAnalysis(({ analysis, fresh }) => (fresh ? analysis.counts[node.name]?.changed : undefined));
  const remove = (fixes: Fix[]): void => {
    const gone = new Set(fixes.flatMap(({ changes }) => changes));
    set(value.filter((change) => !gone.has(change)));
  };
  const aside = value.length > 0 && (
    <Button variant="link" onClick={() => show({ table: 'changes', node: node.name })}>
      See the changed cells
    </Button>
  );
  const counts = changed === undefined ? '' : `They change ${counted(changed, 'cell')} of this file. `;
  const note = `${value.length > 0 ? counts : ''}To add one, press Fix errors under the canvas.`;
  return (
    <Frame field={field} aside={aside} note={note}>
      <FixList nodes={nodes} verb="Remove" hasKeys onRemove={remove} />
    </Frame>
  );
}
