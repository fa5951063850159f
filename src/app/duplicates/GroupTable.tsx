import type { ReactElement } from 'react';
import type { MatchNode } from '../../nodes/match';
import type { Review, ReviewedGroup } from '../../run/inspection/review';
import styles from './review.module.css';
import { SurvivalSelect } from './Survival';
import { withDifferences } from './words';

interface Props {
  node: MatchNode;
  review: Review;
  group: ReviewedGroup;
  /** The keys of the rows that are unticked. */
  leftOut: ReadonlySet<number>;
  onToggle: (key: number) => void;
}

function Cell({ text, all }: { text: string; all: string[] }): ReactElement {
  if (!text.trim()) return <span className={styles.quiet}>empty</span>;
  return (
    <>
      {withDifferences(text, all).map((piece, place) =>
        piece.differs ? <mark key={place}>{piece.text}</mark> : piece.text,
      )}
    </>
  );
}

/** A group's rows side by side, with the compared columns on top. */
export function GroupTable({
  node,
  review: { columns, compared },
  group: { rows, merged },
  leftOut,
  onToggle,
}: Props): ReactElement {
  const others = [...columns.keys()].filter((place) => !compared.includes(place));
  const isMerge = node.action === 'merge';
  const line = (place: number): ReactElement => (
    <tr key={place}>
      <th scope="row">{columns[place]}</th>
      {rows.map(({ key, cells }) => (
        <td key={key} data-left-out={leftOut.has(key) || undefined}>
          <Cell
            text={cells[place] ?? ''}
            all={compared.includes(place) ? rows.map((row) => row.cells[place] ?? '') : []}
          />
        </td>
      ))}
      {isMerge && (
        <td className={styles.merged}>
          <div>
            <span>
              <Cell text={merged[place] ?? ''} all={[]} />
            </span>
            <SurvivalSelect node={node} column={columns[place] ?? ''} />
          </div>
        </td>
      )}
    </tr>
  );
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so the keyboard must reach it.
    <div className={styles.scroller} role="region" aria-label="The group's rows" tabIndex={0}>
      <table className={styles.table}>
        <thead>
          <tr>
            <th scope="col">Compared</th>
            {rows.map(({ key, label, survives }) => (
              <th key={key} scope="col">
                <label>
                  {rows.length > 2 && (
                    <input type="checkbox" checked={!leftOut.has(key)} onChange={() => onToggle(key)} />
                  )}
                  <span>{label}</span>
                  {node.action && node.action !== 'mark' && survives && leftOut.size === 0 && (
                    <span className={styles.quiet}>survivor</span>
                  )}
                </label>
              </th>
            ))}
            {isMerge && (
              <th scope="col" className={styles.merged}>
                {rows.length > 2 ? 'If all are merged' : 'If merged'}{' '}
                <span className={styles.quiet}>A choice holds for every group</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>{compared.map(line)}</tbody>
        {others.length > 0 && (
          <tbody>
            <tr>
              <th scope="rowgroup" colSpan={rows.length + (isMerge ? 2 : 1)}>
                Not compared
              </th>
            </tr>
            {others.map(line)}
          </tbody>
        )}
      </table>
    </div>
  );
}
