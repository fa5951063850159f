import { type ReactElement, useEffect, useRef } from 'react';
import { formatCount } from '../../errors/wording';
import { historyOf } from '../../workspace/runs.browser';
import { plotTrend, type Trend, trendsOf } from '../../report/trend';
import { notifyOf } from '../ui/notices';
import { useStored } from '../state/stored';
import styles from './RunDetail.module.css';

function Chart({ trend, namesTarget }: { trend: Trend; namesTarget: boolean }): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const latest = trend.points.at(-1);
  useEffect(() => {
    plotTrend(trend).then((chart) => holder.current?.replaceChildren(chart), notifyOf);
  }, [trend]);
  return (
    <figure>
      <figcaption>
        <strong>
          {trend.rule}
          {namesTarget && ` in ${trend.target}`}
        </strong>{' '}
        {latest && (
          <span>
            {formatCount(latest.errors)} in run {latest.session}
          </span>
        )}
      </figcaption>
      <div ref={holder} />
    </figure>
  );
}

/** Each rule's errors over a flow's latest deliveries. */
export function Trends({ flowId }: { flowId: string }): ReactElement | undefined {
  const trends = useStored(async () => {
    const { loads, stopped } = await historyOf(flowId);
    return trendsOf(stopped ? [...loads, stopped] : loads);
  }, [flowId]);
  if (!trends) return undefined;
  if (trends.length === 0) return <p className={styles.quiet}>No rule was broken in this flow’s latest deliveries.</p>;
  const namesTarget = new Set(trends.map(({ target }) => target)).size > 1;
  const hasChanges = trends.some(({ points }) => points.some(({ changes }) => changes));
  return (
    <>
      <p className={styles.quiet}>
        Reruns of the same files are one point.{hasChanges && ' A dotted line marks a change of the rules.'}
      </p>
      <div className={styles.trends}>
        {trends.map((trend) => (
          <Chart key={JSON.stringify([trend.target, trend.rule])} trend={trend} namesTarget={namesTarget} />
        ))}
      </div>
    </>
  );
}
