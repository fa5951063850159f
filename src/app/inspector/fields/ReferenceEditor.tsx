import type { ReactElement } from 'react';
import { sameName } from '../../../expression/column';
import { withTypedTable } from '../../../flow/lookups';
import { reconcile } from '../../../nodes/reconcile';
import { kindOf } from '../../../nodes/registry';
import { NewListButton } from '../../govern/AssetList';
import { useAnalysis } from '../../state/analysis-store';
import { placeNodes } from '../../state/node-actions';
import { Button } from '../../ui/Button';
import { asOptions } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { useGraph } from '../use-graph';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame } from './Frame';

interface Reference {
  node?: string;
  columns?: string[];
}

export function ReferenceEditor({ id, node, field, value = {}, set }: EditorProps<Reference>): ReactElement {
  const graph = useGraph();
  const known = useAnalysis(({ analysis }) => analysis.columns);
  const key = (node.columns ?? []) as string[];
  const columnsOf = (parent = ''): string[] => known[parent]?.out ?? [];
  const parents = graph.flow.nodes
    .filter((other) => other !== node && !graph.needs(other).has(node))
    .map((other) => ({ value: other.name, help: kindOf(other).label }));

  const isTarget = graph.targets.some(({ name }) => name === value.node);
  const pickParent = (parent: string): void => {
    if (parent === value.node) return;
    const namesakes = key.map((name) => columnsOf(parent).find((column) => sameName(column, name)) ?? '');
    set({ node: parent, columns: namesakes.every(Boolean) ? namesakes : undefined });
  };
  const pair = (place: number, column: string): void =>
    set({ ...value, columns: key.map((_, index) => (index === place ? column : (value.columns?.[index] ?? ''))) });

  return (
    <Frame id={id} field={field} note={isTarget && 'Its rows after this run count.'}>
      <Picker
        id={id}
        label={field.label}
        value={value.node}
        placeholder="Choose a source or another node"
        options={parents}
        onPick={pickParent}
      />
      {value.node === undefined && key.length > 0 && node.kind !== reconcile.kind && (
        <div>
          <Button variant="link" onClick={() => placeNodes((flow) => withTypedTable(flow, node, key))}>
            Type or paste a small table
          </Button>
        </div>
      )}
      {value.node === undefined && <NewListButton foreignKey={node} />}
      {value.node !== undefined &&
        key.map((name, place) => (
          <div key={place} className={styles.pair}>
            <span>{name} matches</span>
            <Picker
              label={`Match for ${name}`}
              value={value.columns?.[place]}
              placeholder="Choose a column"
              options={asOptions(columnsOf(value.node))}
              onPick={(column) => pair(place, column)}
            />
          </div>
        ))}
    </Frame>
  );
}
