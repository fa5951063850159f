import type { ReactElement } from 'react';
import { sameName } from '../../../expression/column';
import { withTypedTable } from '../../../flow/lookups';
import { lookup } from '../../../nodes/lookup';
import { type MatchingNode, referenceName } from '../../../nodes/matching';
import { reconcile } from '../../../nodes/reconcile';
import { kindOf } from '../../../nodes/registry';
import { NewListButton } from '../../govern/AssetList';
import { useAnalysis } from '../../state/analysis-store';
import { placeNodes } from '../../state/node-actions';
import { Button } from '../../ui/Button';
import { asOptions } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { setValues } from '../field-edits';
import { useGraph } from '../use-graph';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame } from './Frame';

type Reference = NonNullable<MatchingNode['references']>;

const nameOf = (references: Reference): string | undefined => referenceName({ references });

export function ReferenceEditor({ id, node, field, value = {}, set }: EditorProps<Reference>): ReactElement {
  const graph = useGraph();
  const known = useAnalysis(({ analysis }) => analysis.columns);
  const key = (node.columns ?? []) as string[];
  const columnsOf = ({ node: parent = '', table }: Reference): string[] => known[parent]?.[table ?? 'out'] ?? [];
  const parents = graph.flow.nodes
    .filter((other) => other !== node && !graph.needs(other).has(node))
    .flatMap((other): { help: string; reference: Reference }[] => [
      { help: kindOf(other).label, reference: { node: other.name } },
      ...(known[other.name]?.matches && node.kind === lookup.kind
        ? [{ help: 'Each duplicate and its survivor', reference: { node: other.name, table: 'matches' as const } }]
        : []),
    ]);

  const isTarget = graph.targets.some(({ name }) => name === value.node);
  const pickParent = (picked: string): void => {
    const parent = parents.find(({ reference }) => nameOf(reference) === picked)?.reference;
    if (!parent || picked === nameOf(value)) return;
    const namesakes = key.map((name) => columnsOf(parent).find((column) => sameName(column, name)) ?? '');
    const references = { ...parent, columns: namesakes.every(Boolean) ? namesakes : undefined };
    // Most rows have no duplicate, and so are not among the matches.
    setValues(node, { references, ...(parent.table && { missing: 'empty' }) });
  };
  const pair = (place: number, column: string): void =>
    set({ ...value, columns: key.map((_, index) => (index === place ? column : (value.columns?.[index] ?? ''))) });

  return (
    <Frame id={id} field={field} note={isTarget && 'Its rows after this run count.'}>
      <Picker
        id={id}
        label={field.label}
        value={nameOf(value)}
        placeholder="Choose a source or another node"
        options={parents.map(({ help, reference }) => ({ value: nameOf(reference) ?? '', help }))}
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
              options={asOptions(columnsOf(value))}
              onPick={(column) => pair(place, column)}
            />
          </div>
        ))}
    </Frame>
  );
}
