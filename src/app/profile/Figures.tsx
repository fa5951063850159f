import { Toolbar } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { figureIn, rowsOf } from '../../profile/figures';
import type { Bar, ColumnProfile, Picked, Spread, Tally } from '../../profile/types';
import { barInWords } from '../../profile/views';
import { CellText } from '../grid/CellText';
import styles from './figures.module.css';
import { pick } from './store';

/** Bars beside values say something only where the commonest has a fair share of the rows. */
const FAIR_SHARE = 0.05;

interface ColumnProps {
  column: ColumnProfile;
  /** Its place in the profile. Without it, a click shows no rows. */
  index?: number;
}

/** A count that shows its rows. */
export function Figure({ picked, children }: { picked: Picked; children: ReactNode }): ReactElement {
  return (
    <button type="button" className={styles.figure} title="Show these rows" onClick={() => pick(picked)}>
      {children}
    </button>
  );
}

interface TalliesProps extends ColumnProps {
  what: 'value' | 'shape';
  tallies: Tally[];
  /** With it, the last line sums up what the others leave out. */
  lines?: number;
}

export function Tallies({ what, column, index, tallies, lines }: TalliesProps): ReactElement {
  const all = what === 'shape' ? column.shapeCount : column.distinct;
  const shown = tallies.slice(0, lines !== undefined && all > lines ? lines - 1 : lines);
  const most = Math.max(...shown.map(({ rows }) => rows));
  const hasBars = what === 'value' && most > 1 && most >= FAIR_SHARE * column.filled;
  if (shown.length === 0) return <span className={styles.others}>No values</span>;
  return (
    <Toolbar.Root
      orientation="vertical"
      aria-label={`${column.name}: ${what}s`}
      className={styles.tallies}
      data-of={what}
    >
      {shown.map(({ value, rows }) => (
        <Toolbar.Button
          key={value}
          title={value}
          aria-label={`${value}: ${counted(rows, 'row')}`}
          disabled={index === undefined}
          onClick={() => pick({ what, column: index ?? 0, value })}
        >
          <span className={styles.value}>
            <CellText text={value} />
          </span>
          <span className={styles.bar}>{hasBars && <span style={{ width: `${(100 * rows) / most}%` }} />}</span>
          <span className={styles.count}>{formatCount(rows)}</span>
        </Toolbar.Button>
      ))}
      {lines !== undefined && all > shown.length && (
        <span className={styles.others}>
          {counted(all - shown.length, `other ${what}`)} <span>{formatCount(column.filled - rowsOf(shown))}</span>
        </span>
      )}
    </Toolbar.Root>
  );
}

export function Histogram({ column, index, spread }: ColumnProps & { spread: Spread }): ReactElement {
  const { bars, below, above, quantiles } = spread;
  const most = Math.max(...[...bars, below, above].map((bar) => bar?.rows ?? 0));
  const drawn = (bar: Bar): ReactElement => {
    const words = `${barInWords(bar, column.reading)}: ${counted(bar.rows, 'row')}`;
    return (
      <Toolbar.Button
        key={bar.from ?? ''}
        title={words}
        aria-label={words}
        disabled={index === undefined || bar.rows === 0}
        onClick={() => pick({ what: 'bar', column: index ?? 0, bar })}
      >
        {bar.rows > 0 && <span style={{ height: `${(100 * bar.rows) / most}%` }} />}
      </Toolbar.Button>
    );
  };
  const farOut = (bar: Bar | undefined, side: string): ReactNode =>
    bar && (
      <div className={styles.farOut}>
        <div className={styles.bars}>{drawn(bar)}</div>
        <p>
          {formatCount(bar.rows)} {side}
        </p>
      </div>
    );
  return (
    <Toolbar.Root aria-label={`${column.name}: histogram`} className={styles.histogram}>
      {farOut(below, 'lower')}
      <div>
        <div className={styles.bars}>{bars.map(drawn)}</div>
        <p>
          <span>{figureIn(column.reading, below ? bars[0]?.from : quantiles.min)}</span>{' '}
          <span>{figureIn(column.reading, above ? above.from : quantiles.max)}</span>
        </p>
      </div>
      {farOut(above, 'higher')}
    </Toolbar.Root>
  );
}

/** A histogram where the values lie on a scale and are many, or else the commonest of them. */
export function Distribution({ column, index }: ColumnProps): ReactElement {
  const lines = 4;
  if (column.spread && column.distinct > lines)
    return <Histogram column={column} index={index} spread={column.spread} />;
  return <Tallies what="value" column={column} index={index} tallies={column.commonest} lines={lines} />;
}
