import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { Preview } from '../../files/table';
import { freeColumnName } from '../../flow/line-up';
import { inputNames } from '../../nodes/kind';
import type { TargetNode } from '../../nodes/target';
import { columnMatches, isSpelledAlike } from '../../profile/column-matches';
import { TableMapping } from '../databases/TableMapping';
import { setValues } from '../inspector/field-edits';
import fields from '../inspector/fields/fields.module.css';
import { moved } from '../inspector/fields/typed-values';
import { copyFor } from '../state/copies';
import { useFlow } from '../state/flow-store';
import { IconButton } from '../ui/Button';
import { openMapping } from './MappingDialog';
import { asProposals, MappingGrid } from './MappingGrid';
import styles from './tables.module.css';
import { TemplateInput } from './TemplateInput';
import { sampled, type Samples, samplesOf, useSampledSides } from './use-sides';

export type TargetColumns = NonNullable<TargetNode['columns']>;

const loadedAs = (name: string, from = ''): TargetColumns[number] => (from === name ? { name } : { name, from });

function Layout({ node }: { node: TargetNode }): ReactElement {
  const sides = useSampledSides(inputNames(node));
  const [side] = sides;
  // Those of a template that has rows.
  const [samples, setSamples] = useState<Samples>();
  const { loaded, unused, proposals } = useMemo(() => {
    const incoming = side?.columns ?? [];
    const all = (node.columns ?? incoming.map((name) => loadedAs(name, name))).map(({ name, from = name }) => ({
      name,
      from,
    }));
    const rest = incoming.filter((column) => !all.some(({ from }) => sameName(from, column)));
    const matches = columnMatches(
      all.flatMap(({ name, from }) => (from ? [] : sampled(name, { samples }))),
      rest.map((column) => sampled(column, side)),
    );
    return { loaded: all, unused: rest, proposals: asProposals(matches) };
  }, [node.columns, side, samples]);
  const store = (next: TargetColumns): void =>
    setValues(node, { columns: next.map(({ name, from }) => loadedAs(name, from)) });

  function follow({ headers, rows }: Preview): void {
    const sourceOf = (name: string): string | undefined =>
      loaded.find((column) => column.from && sameName(column.name, name))?.from ??
      side?.columns.find((column) => isSpelledAlike(column, name));
    store(headers.map((name) => ({ name, from: sourceOf(name) })));
    setSamples(samplesOf(headers, rows));
  }

  const buttons = (index: number): ReactElement => {
    const name = loaded[index]?.name;
    const move = (to: number): void => store(moved(loaded, index, to));
    const isLast = index === loaded.length - 1;
    return (
      <div className={styles.buttons}>
        <IconButton label={`Move ${name} up`} icon={ArrowUp} disabled={index === 0} onClick={() => move(index - 1)} />
        <IconButton label={`Move ${name} down`} icon={ArrowDown} disabled={isLast} onClick={() => move(index + 1)} />
        <IconButton
          label={`Leave out ${name}`}
          icon={X}
          repeats={false}
          disabled={loaded.length === 1}
          onClick={() => store(loaded.toSpliced(index, 1))}
        />
      </div>
    );
  };
  const names = loaded.map(({ name }) => name);
  return (
    <>
      <TemplateInput onTemplate={follow} />
      <MappingGrid
        heading={`Column of ${node.name}`}
        gap="Left empty"
        {...{ sides, proposals }}
        lines={loaded.map(({ name, from }) => ({ name, cells: [from || undefined] }))}
        extra={{ heading: 'Order', cell: buttons }}
        onPick={(picks) =>
          store(
            loaded.map((column) => {
              const pick = picks.find(({ line }) => line === column.name);
              return pick ? { name: column.name, from: pick.column } : column;
            }),
          )
        }
        onRename={(index, name) => store(loaded.map((column, i) => (i === index ? { ...column, name } : column)))}
      />
      {unused.length > 0 && (
        <div className={styles.tools}>
          <p>Not loaded: {listed(unused, 'and', 6)}.</p>
          <select
            className={fields.select}
            aria-label="Add a column"
            value=""
            onChange={({ target: { value: from } }) => store([...loaded, { name: freeColumnName(from, names), from }])}
          >
            <option value="">Add a column</option>
            {unused.map((column) => (
              <option key={column} value={column}>
                {column}
              </option>
            ))}
          </select>
        </div>
      )}
    </>
  );
}

export function openLayout(name: string): void {
  const target = useFlow.getState().flow.nodes.find((node) => node.name === name);
  const layout = target && copyFor(target)?.layout;
  openMapping(
    name,
    layout
      ? {
          title: `Columns of ${layout.name}`,
          description: "For each of the table's columns, pick the flow's column that fills it.",
          body: (node) => <TableMapping node={node} layout={layout} />,
        }
      : {
          title: `Layout of ${name}`,
          description: 'Name and order its columns here, or take them from the system that will load it.',
          body: (node) => <Layout node={node} />,
        },
  );
}
