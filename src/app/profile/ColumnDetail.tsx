import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { figureIn } from '../../profile/figures';
import type { ColumnProfile, Spread, Tally } from '../../profile/types';
import { COLUMN_METRICS, type Metric } from '../../profile/wherescape';
import { COLUMN_TYPES } from '../ui/column-types';
import { Sheet } from '../ui/Sheet';
import { Status } from '../ui/Status';
import styles from './detail.module.css';
import { Figure, Histogram, Tallies } from './Figures';
import { Metrics } from './Metrics';
import { flawsOf, repeatsInWords } from './words';

const TOP = 10;

const quantile =
  (key: keyof Spread['quantiles']) =>
  ({ reading, spread }: ColumnProfile): string =>
    figureIn(reading, spread?.quantiles[key]);

const QUANTILES: Metric<ColumnProfile>[] = [
  ['Lowest', 'No value is below it', quantile('min')],
  ['5%', 'One value in twenty is at most this', quantile('p5')],
  ['25%', 'A quarter of the values are at most this', quantile('p25')],
  ['Median', 'Half of the values are at most this', quantile('median')],
  ['75%', 'Three quarters of the values are at most this', quantile('p75')],
  ['95%', 'Nineteen values in twenty are at most this', quantile('p95')],
  ['Highest', 'No value is above it', quantile('max')],
];

interface DetailProps {
  column: ColumnProfile;
  index: number;
  onClose: () => void;
}

export function ColumnDetail({ column, index, onClose }: DetailProps): ReactElement {
  const { name, type, spread, repeated, reading, sum, average } = column;
  const totals = sum && { sum: figureIn(reading, sum), average: figureIn(reading, average) };
  const list = (tallies: Tally[], what: 'value' | 'shape' = 'value'): ReactElement => (
    <Tallies what={what} column={column} index={index} tallies={tallies.slice(0, TOP)} />
  );
  const kind = `${COLUMN_TYPES[type.kind].label}${type.format ? `, written as ${type.format}` : ''}`;
  return (
    <Sheet title={name} description={`${kind}. Click a bar, value or shape to see its rows.`} onClose={onClose}>
      <div className={styles.detail}>
        <section data-wide>
          <h3>Metrics</h3>
          <Metrics metrics={COLUMN_METRICS} of={{ ...column, ...totals }} />
        </section>
        {spread && (
          <section data-wide>
            <h3>Histogram and quantiles</h3>
            <Histogram column={column} index={index} spread={spread} />
            <Metrics metrics={QUANTILES} of={column} />
          </section>
        )}
        <section>
          <h3>Top 10 most frequent values</h3>
          {list(column.commonest)}
          {repeated.rows > 0 && (
            <Figure picked={{ what: 'repeated', column: index }}>
              {repeatsInWords(repeated)}, in {counted(repeated.rows, 'row')}
            </Figure>
          )}
        </section>
        <section>
          <h3>Top 10 least frequent values</h3>
          {list(column.rarest)}
        </section>
        <section>
          <h3>{column.shapeCount > TOP ? `Top 10 of ${counted(column.shapeCount, 'shape')}` : 'Shapes'}</h3>
          {list(column.shapes, 'shape')}
        </section>
        {flawsOf(column).map(({ what, words, examples }) => (
          <section key={what}>
            <h3>
              <Figure picked={{ what, column: index }}>
                <Status tone="warned">{words}</Status>
              </Figure>
            </h3>
            {list(examples)}
          </section>
        ))}
      </div>
    </Sheet>
  );
}
