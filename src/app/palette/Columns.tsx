import { Calendar, Hash, Type } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import type { ColumnDescription } from '../../run/results';
import { useFlow } from '../state/flow-store';
import { useSourceDescription } from '../state/source-description';
import { useView } from '../state/view-store';
import styles from './Palette.module.css';

const TYPES = {
  text: { label: 'Text', Icon: Type },
  number: { label: 'Number', Icon: Hash },
  date: { label: 'Date', Icon: Calendar },
};

/** The source of the selected node's path, or else that of the first target, or else the first. */
function sourceAtHand(flow: Flow, selected: string | undefined): FlowNode | undefined {
  const graph = new Graph(flow);
  const starts = [graph.find(selected), graph.targets[0]].flatMap((node) => (node ? graph.path(node).slice(0, 1) : []));
  return [...starts, ...flow.nodes].find((node) => hasRole(node, 'source'));
}

function ColumnRow({ column, rows }: { column: ColumnDescription; rows: number }): ReactElement {
  const { label, Icon } = TYPES[column.type.kind];
  const share = `${formatCount(column.filled)} of ${formatCount(rows)} filled`;
  // A column with any gap must not look full.
  const percent = rows === 0 ? 0 : Math.min((100 * column.filled) / rows, column.filled < rows ? 90 : 100);
  return (
    <li className={styles.column} title={`${column.name}: ${share}`}>
      <Icon aria-hidden />
      <span className={styles.columnName}>{column.name}</span>
      <small>{label}</small>
      <span className={styles.share} role="img" aria-label={share}>
        <span style={{ width: `${percent}%` }} />
      </span>
    </li>
  );
}

export function Columns(): ReactElement {
  const selected = useView((state) => state.selected.at(-1));
  const source = useFlow(({ flow }) => sourceAtHand(flow, selected));
  const { description, problem, loading } = useSourceDescription(source?.name);
  const waiting = problem ? 'Select the source to see why it cannot be read.' : 'Drop in a file to see its columns.';
  return (
    <section className={styles.columns} aria-label="Columns" aria-busy={loading}>
      <h2>Columns</h2>
      {source && description ? (
        <>
          <p className={styles.caption}>
            <span>{kindOf(source).summary(source)}</span>
            Filled
          </p>
          <ul tabIndex={0} aria-label={`Columns of ${source.name}`}>
            {description.columns.map((column) => (
              <ColumnRow
                key={column.name}
                column={column}
                rows={description.facts.read - description.facts.unreadable}
              />
            ))}
          </ul>
        </>
      ) : (
        <p className={styles.note}>{loading ? 'Reading the file…' : waiting}</p>
      )}
    </section>
  );
}
