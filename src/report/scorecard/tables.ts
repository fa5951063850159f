import { counted, formatCount, percent } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import { idOf, type Stewarded } from '../../nodes/stewardship';
import { AGE_LIMITS, type Grouping, OLDEST_LISTED } from '../../run/ledger/quality';
import type { PastRun } from '../../run/workspace/history';
import { type Content, html } from '../html';
import { sparkline } from './charts';
import { asDelivered, openErrors, type Score, type ScoredTarget, scoresBy, shareOf, sum } from './scores';
import { age, longDate, movement, pointsBetween, verdict } from './words';

/** The latest load, and the targets of each load up to it. */
export interface Scored {
  run: PastRun;
  targets: ScoredTarget[];
  series: ScoredTarget[][];
}

const nodeOf = ({ flow }: PastRun, id: string): (FlowNode & Stewarded) | undefined =>
  flow.nodes.find((node) => idOf(node) === id);

const ruleInWords = (rule: FlowNode & Stewarded, { counts }: PastRun): string =>
  rule.description?.trim() || (counts[rule.name]?.requirement ?? kindOf(rule).summary(rule));

function nameOf(grouping: Grouping | 'target', name: string, run: PastRun): Content {
  if (grouping === 'owner' || grouping === 'dimension') return name || html`<span class="muted">No ${grouping}</span>`;
  const node = nodeOf(run, name);
  if (!node || grouping === 'target') return node?.name ?? name;
  return html`${ruleInWords(node, run)}
    <div class="muted">${[node.name, node.owner?.trim() || []].flat().join(' · ')}</div>`;
}

const meter = (count: number, most: number): Content =>
  html`<span class="meter"
    ><span style="width: ${count > 0 ? Math.max(2, (100 * count) / most).toFixed(1) : 0}%"></span
  ></span>`;

const count = (value: number): Content => (value > 0 ? formatCount(value) : html`<span class="muted">0</span>`);

interface Line {
  score: Score;
  /** Its score in each delivery. */
  trend: (Score | undefined)[];
}

type Column = [head: string, style: string, cell: (line: Line) => Content];

/** The worst first. A column that would be empty is left out. */
export function scoreTable(grouping: Grouping | 'target', { run, series }: Scored): Content {
  const all = series.map((targets) => scoresBy(grouping, targets));
  const lines = [...(all.at(-1) ?? [])]
    .map(([name, score]) => ({ name, score, trend: all.map((scores) => scores.get(name)) }))
    .toSorted((a, b) => (shareOf(a.score) ?? 101) - (shareOf(b.score) ?? 101));
  if (lines.every(({ name }) => name === '') || (grouping === 'target' && lines.length === 1)) return undefined;
  const most = Math.max(...lines.map(({ score }) => score.failed));
  const hasPast = series.length > 1;
  const offered: (Column | false)[] = [
    ['Pass', 'number share', ({ score }) => html`<strong>${percent(shareOf(score))}</strong>`],
    lines.some(({ score }) => score.goal !== undefined) && ['Goal', 'verdict', ({ score }) => verdict(score)],
    hasPast && ['Change', 'number share', ({ score, trend }) => movement(pointsBetween(trend.at(-2), score))],
    hasPast && ['Trend', 'line', ({ trend }) => sparkline(trend.map(shareOf))],
    [
      'Rows that fail',
      'number failing',
      ({ score }) => (score.rows > 0 ? [count(score.failed), meter(score.failed, most)] : '–'),
    ],
    ['Open', 'number', ({ score }) => count(openErrors(score))],
    hasPast && ['New', 'number', ({ score }) => count(score.new)],
    hasPast && ['Fixed', 'number', ({ score }) => count(score.fixed)],
    hasPast && ['Oldest', 'number age', ({ score }) => score.since !== null && age(score.since, run.summary.ranAt)],
  ];
  const columns = offered.filter((column) => column !== false);
  const label = ({ name, score }: (typeof lines)[number]): Content => [
    nameOf(grouping, name, run),
    score.mended > 0 && html`<div class="muted">${percent(shareOf(asDelivered(score)))} as delivered</div>`,
  ];
  return html`<table class="scores">
    <thead>
      <tr>
        <th><h2>By ${grouping}</h2></th>
        ${columns.map(([head, style]) => html`<th class="${style}">${head}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${lines.map(
        (line) =>
          html`<tr>
            <th scope="row">${label(line)}</th>
            ${columns.map(([, style, cell]) => html`<td class="${style}">${cell(line)}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

function countList(title: string, lines: readonly (readonly [string, number])[], note: string): Content {
  const most = Math.max(...lines.map(([, value]) => value));
  return html`<section>
    <h2>${title}</h2>
    <p class="muted">${note}</p>
    <table class="counts">
      ${lines.map(
        ([name, value]) =>
          html`<tr>
            <th scope="row">${name}</th>
            <td class="number">${count(value)}${meter(value, most)}</td>
          </tr>`,
      )}
    </table>
  </section>`;
}

export function ageList({ targets }: Scored): Content {
  if (targets.every(({ quality }) => quality.oldest.length === 0)) return undefined;
  const lines = [...AGE_LIMITS, undefined].map((limit, i) => {
    const from = AGE_LIMITS[i - 1];
    const name =
      from === undefined ? `Up to ${limit}` : limit === undefined ? `Over ${from}` : `${from + 1} to ${limit}`;
    return [`${name} days`, sum(targets, ({ quality }) => quality.ages[i] ?? 0)] as const;
  });
  return countList('Open errors by age', lines, 'Counted from the day on which each was first seen.');
}

const MOST_COLUMNS = 6;

export function mendedList({ targets }: Scored): Content {
  const lines = targets
    .flatMap(({ node, quality }) =>
      quality.mendedBy.map(
        ({ column, rows }) =>
          [`${column ?? 'Edited in the error table'}${targets.length > 1 ? ` (${node.name})` : ''}`, rows] as const,
      ),
    )
    .toSorted(([, a], [, b]) => b - a);
  const more = lines.length > MOST_COLUMNS ? ` ${counted(lines.length - MOST_COLUMNS, 'more column')} had some.` : '';
  const note = `Rows that pass here, but are still wrong in the source.${more}`;
  return lines.length > 0 && countList('What corrections hide', lines.slice(0, MOST_COLUMNS), note);
}

export function oldestTable({ run, targets }: Scored, withExamples: boolean): Content {
  const errors = targets
    .flatMap(({ node, quality }) => quality.oldest.map((error) => ({ ...error, target: node })))
    .toSorted((a, b) => a.since.localeCompare(b.since))
    .slice(0, OLDEST_LISTED);
  if (errors.length === 0) return undefined;
  const hasOwners = errors.some(({ rule }) => nodeOf(run, rule)?.owner?.trim());
  const line = ({ id, rule, since, record, message, target }: (typeof errors)[number]): Content => {
    const node = nodeOf(run, rule);
    const remark = withExamples && target.remarks?.findLast(({ error, comment }) => error === id && comment?.trim());
    const place = [withExamples && record, node?.name, targets.length > 1 && target.name].filter(Boolean);
    return html`<tr>
      <td>
        ${(withExamples && message) || (node && ruleInWords(node, run))}
        <div class="muted">${place.join(' · ')}</div>
        ${remark && html`<div class="muted">${remark.by && `${remark.by}: `}“${remark.comment}”</div>`}
      </td>
      ${hasOwners && html`<td class="owner">${node?.owner}</td>`}
      <td class="number">${longDate(since)}</td>
      <td class="number"><strong>${age(since, run.summary.ranAt)}</strong></td>
    </tr>`;
  };
  return html`<table class="oldest">
    <thead>
      <tr>
        <th><h2>Oldest open errors</h2></th>
        ${hasOwners && html`<th>Owner</th>`}
        <th class="number">First seen</th>
        <th class="number">Age</th>
      </tr>
    </thead>
    <tbody>
      ${errors.map(line)}
    </tbody>
  </table>`;
}
