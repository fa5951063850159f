import { counted, formatCount, percent } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import type { TargetSummary } from '../../run/results';
import type { History } from '../../run/workspace/history';
import { type Content, html } from '../html';
import { page } from '../page';
import { ruleChanges } from '../rule-changes';
import { labelOf, type Point, trendChart } from './charts';
import style from './scorecard.css?raw';
import { asDelivered, openErrors, overall, type Score, scoresBy, shareOf, shortfall, sum, targetsOf } from './scores';
import { ageList, mendedList, oldestTable, type Scored, scoreTable } from './tables';
import { goalInWords, longDate, movement, pointsBetween, verdict } from './words';

export interface ScorecardOptions {
  /** The flow as it is today, which gives the name and the goals. */
  flow: Flow;
  /** Without them, the page holds no value from the data. */
  withExamples: boolean;
}

const total = ({ run }: Scored, of: (target: TargetSummary) => number | undefined): number =>
  sum(Object.values(run.summary.targets), (target) => of(target) ?? 0);

/** What a reader in a hurry should take away. */
function lead(scored: Scored, { score, changes }: Point, before?: Score): string {
  if (score.rows === 0) return 'This delivery had no rows to check.';
  const [points, short] = [pointsBetween(before, score), shortfall(score)];
  const direction = points ? `${points > 0 ? 'up' : 'down'} from ${percent(shareOf(before))}` : 'as before';
  const sentences = [
    `${percent(shareOf(score))} of the rows pass every rule${points === undefined ? '' : `, ${direction}`}${changes ? ', though the rules have changed' : ''}.`,
  ];
  if (short !== undefined) {
    const goal = goalInWords(score.goal ?? 0);
    const isMetByCorrections = (shortfall(asDelivered(score)) ?? 0) > 0;
    const met = `The goal of ${goal} is met${isMetByCorrections ? ', but only after corrections' : ''}.`;
    sentences.push(short > 0 ? `That is ${counted(short, 'row')} short of the goal of ${goal}.` : met);
  }
  const owners = [...scoresBy('owner', scored.targets)].toSorted(([, a], [, b]) => openErrors(b) - openErrors(a));
  const [[owner, own] = [], [, next] = []] = owners;
  if (owner && own && next && openErrors(own) > openErrors(next))
    sentences.push(
      `${owner} has the most open errors: ${formatCount(openErrors(own))} of ${formatCount(openErrors(score))}.`,
    );
  return sentences.join(' ');
}

const tile = (label: string, figure: string, beside: Content, ...notes: Content[]): Content =>
  html`<div>
    <dt>${label}</dt>
    <dd class="figure"><strong>${figure}</strong> ${beside}</dd>
    ${notes.map((note) => note && html`<dd class="muted">${note}</dd>`)}
  </div>`;

function tiles(scored: Scored, score: Score, before?: Score): Content {
  const delivered = asDelivered(score);
  const goal = `goal ${goalInWords(score.goal ?? 0)}`;
  const rejected = total(scored, (target) => target.rejected);
  const [accepted, closed] = (['accepted', 'closed'] as const).map((key) =>
    total(scored, ({ errors }) => errors?.[key]),
  );
  return html`<dl class="tiles">
    ${tile(
      score.mended > 0 ? 'Pass after corrections' : 'Rows that pass',
      percent(shareOf(score)),
      verdict(score, [goal, goal]),
      `${formatCount(score.rows - score.failed)} of ${counted(score.rows, 'row')}`,
      movement(pointsBetween(before, score), ' points'),
    )}
    ${tile(
      'Pass as delivered',
      percent(shareOf(delivered)),
      undefined,
      score.mended > 0 ? `${counted(score.mended, 'row')} needed a correction` : 'No row needed a correction',
      movement(pointsBetween(before && asDelivered(before), delivered), ' points'),
    )}
    ${tile(
      'Rows that fail',
      formatCount(score.failed),
      undefined,
      `${formatCount(rejected)} rejected`,
      score.failed > rejected && `${formatCount(score.failed - rejected)} loaded with a warning`,
    )}
    ${tile(
      'Open errors',
      formatCount(openErrors(score)),
      score.fixed > 0 && html`<span class="tag passed">✓ ${formatCount(score.fixed)} fixed</span>`,
      `${formatCount(score.new)} new, ${formatCount(score.open)} still open`,
      [accepted && `${formatCount(accepted)} accepted`, closed && `${formatCount(closed)} closed`]
        .filter(Boolean)
        .join(', '),
    )}
  </dl>`;
}

function trend(points: readonly Point[]): Content {
  if (points.length < 2) return html`<p class="muted">The trend starts with the next delivery.</p>`;
  return html`<section>
    <h2>The last ${points.length} deliveries</h2>
    ${trendChart(points)}
    <ul class="muted">
      ${points.map((point) => point.changes && html`<li>◆ The rules changed for ${labelOf(point, points)}: ${point.changes}.</li>`)}
    </ul>
  </section>`;
}

function method(scored: Scored, withExamples: boolean): Content {
  const [recycled, filtered] = [total(scored, (one) => one.recycled), total(scored, (one) => one.filtered)];
  const notes = [
    'A row passes if no rule rejects it or warns of it, and an accepted error is no failure.',
    'A row counts once in each line, however many errors it has, so the lines do not add up.',
    scored.targets.length > 1 && 'It counts once for each target that it goes to.',
    scored.targets.some(({ goal }) => goal !== undefined) && 'Each line may meet the goal while all together do not.',
    recycled > 0 && `The figures include ${counted(recycled, 'recycled row')} of earlier deliveries.`,
    filtered > 0 && `They leave out ${counted(filtered, 'filtered row')}.`,
    'As delivered, a row with a corrected or edited cell fails too.',
    scored.series.length > 1 &&
      'Reruns of the same files are one delivery, and a change is in percentage points since the delivery before.',
    scored.targets.some(({ quality }) => quality.oldest.length > 0) &&
      'The oldest errors are at most two of each rule.',
    !withExamples && 'Example values were left out.',
  ];
  return html`<footer class="muted"><strong>How it is counted.</strong> ${notes.filter(Boolean).join(' ')}</footer>`;
}

/** The quality of a flow's last load, and of the deliveries before it, as one page. */
export function scorecard({ loads: all, stopped }: History, { flow, withExamples }: ScorecardOptions): string {
  const loads = all.filter(({ quality }) => quality);
  const series = loads.map((load) => targetsOf(load, flow));
  const points = loads.map(({ summary: { session }, deliveredAt, flow: own }, i): Point => {
    const earlier = loads[i - 1]?.flow;
    return { session, deliveredAt, score: overall(series[i] ?? []), changes: earlier && ruleChanges(earlier, own) };
  });
  const [run, targets, point, before] = [loads.at(-1), series.at(-1), points.at(-1), points.at(-2)?.score];
  const head = html`<header>
      <div>
        <p class="muted">Data quality scorecard</p>
        <h1>${flow.name}</h1>
      </div>
      ${
        run &&
        html`<p>
          <strong>Delivery of ${longDate(run.deliveredAt)}</strong>
          <span class="muted">Run ${run.summary.session}, ${run.summary.ranAt.slice(0, 16)}</span>
        </p>`
      }
    </header>
    ${
      stopped &&
      html`<p class="notice rejected">
        ✕ Run ${stopped.summary.session}, of ${longDate(stopped.summary.ranAt)}, was stopped and loaded nothing. It is
        not counted here.
      </p>`
    }`;
  const title = `${flow.name}: data quality scorecard`;
  if (!run || !targets || !point)
    return page(title, [head, html`<p class="lead">The figures come with the next load.</p>`], style);
  const scored = { run, targets, series };
  return page(
    title,
    [
      head,
      html`<p class="lead">${lead(scored, point, before)}</p>`,
      tiles(scored, point.score, before),
      trend(points),
      (['owner', 'dimension', 'target', 'rule'] as const).map((grouping) => scoreTable(grouping, scored)),
      html`<div class="pair">${ageList(scored)}${mendedList(scored)}</div>`,
      oldestTable(scored, withExamples),
      method(scored, withExamples),
    ],
    style,
  );
}
