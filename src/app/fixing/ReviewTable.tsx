import { type ReactElement, type ReactNode, useState } from 'react';
import { formatCount } from '../../errors/wording';
import styles from '../sharing/sharing.module.css';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';

const AT_A_TIME = 200;

interface Ticks<Item> {
  taken: Item[];
  isTaken: (item: Item) => boolean;
  set: (items: readonly Item[], isTaken: boolean) => void;
}

/** At first the sure ones are ticked. */
export function useTicks<Item extends { isSure: boolean }>(items: readonly Item[]): Ticks<Item> {
  const [chosen, setChosen] = useState<ReadonlyMap<Item, boolean>>(new Map());
  const isTaken = (item: Item): boolean => chosen.get(item) ?? item.isSure;
  return {
    taken: items.filter(isTaken),
    isTaken,
    set: (some, value) => setChosen((old) => new Map([...old, ...some.map((item) => [item, value] as const)])),
  };
}

export const Doubtful = ({ children }: { children: string }): ReactElement => (
  <Status tone="warned">{children} (doubtful)</Status>
);

interface ReviewTableProps<Item> {
  label: string;
  headings: string[];
  items: readonly Item[];
  ticks: Ticks<Item>;
  nameOf: (item: Item) => string;
  /** The cells after the tick. */
  children: (item: Item) => ReactNode;
}

export function ReviewTable<Item>({
  label,
  headings,
  items,
  ticks,
  nameOf,
  children,
}: ReviewTableProps<Item>): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  const isAll = ticks.taken.length === items.length;
  return (
    <div className={styles.table}>
      <table aria-label={label}>
        <thead>
          <tr>
            <th>
              <input
                type="checkbox"
                aria-label="Take all"
                title="Take all"
                checked={isAll}
                onChange={() => ticks.set(items, !isAll)}
              />
            </th>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.slice(0, most).map((item, index) => (
            <tr key={index}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Take ${nameOf(item)}`}
                  checked={ticks.isTaken(item)}
                  onChange={({ target }) => ticks.set([item], target.checked)}
                />
              </td>
              {children(item)}
            </tr>
          ))}
        </tbody>
      </table>
      {items.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(items.length - most)} left)
        </Button>
      )}
    </div>
  );
}
