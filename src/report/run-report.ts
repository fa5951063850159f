import { describeProblem } from '../errors/sluice-error';
import { counted, formatCount, listed } from '../errors/wording';
import { skippedFilesInWords } from '../files/findings';
import { Graph } from '../flow/graph';
import { publishedShare } from '../govern/rule-results';
import type { FlowNode } from '../nodes/kind';
import { hasRole, kindOf } from '../nodes/registry';
import type { Account, RunStatus, Summary } from '../run/results';
import { onlyWarns } from '../run/summary';
import { controlTotals } from './control-totals';
import type { Example } from './examples';
import { type Content, html } from './html';
import { bars, page } from './page';
import { isOfPublishing, type ReportedRun, type RuleLine, rulesOn } from './rules';
import { pointInWords, type TrendRun, trendsOf } from './trend';

export interface RunReport extends ReportedRun {
  earlier: TrendRun[];
  /** By target. Without them, the report holds no value from the data. */
  examples?: Map<string, Example[]>;
}

const ENDINGS: Record<RunStatus, Content> = {
  done: html`<strong class="passed">✓ Loaded, with no errors</strong>`,
  warning: html`<strong class="warned">△ Loaded, with errors</strong>`,
  error: html`<strong class="rejected">✕ Stopped: no target changed</strong>`,
};

const endingOf = (summary: Summary): Content =>
  onlyWarns(summary) ? html`<strong class="warned">△ Loaded, with warnings</strong>` : ENDINGS[summary.status];

const NOT_PUBLISHED = html`<strong class="rejected">✕ Loaded, but publishing failed</strong>`;

const UNDONE = html`<strong class="muted">↶ Undone: its rows were taken out again</strong>`;

const OUTCOMES: Record<RuleLine['outcome'], (errors: number) => string> = {
  passed: () => '✓ none',
  skipped: () => 'not checked',
  warned: (errors) => `△ ${counted(errors, 'warning')}`,
  rejected: (errors) => `✕ ${formatCount(errors)}`,
};

function accountLine(account: Account): Content {
  const side = (keys: (keyof Account)[], always: number): Content =>
    keys
      .filter((key, i) => i < always || account[key] > 0)
      .map(
        (key, i) =>
          html`${i > 0 && ' + '}<span class="${key}"><strong>${formatCount(account[key])}</strong> ${key}</span>`,
      );
  return html`<p class="large">
    ${side(['read', 'recycled', 'added'], 1)} = ${side(['passed', 'rejected', 'filtered'], 2)}
  </p>`;
}

/** A path as rows of nodes. Each branch before a combine has its own. */
function linesOf(graph: Graph, target: FlowNode): FlowNode[][] {
  const lines: FlowNode[][] = [];
  for (const node of graph.path(target)) {
    const [input, ...others] = graph.inputs(node);
    const line = lines.at(-1);
    if (line && others.length === 0 && line.at(-1) === input) line.push(node);
    else lines.push([node]);
  }
  return lines;
}

/** Nodes as the canvas draws them: the rules of a checkpoint share one card. */
function pathPicture(path: readonly FlowNode[], target: FlowNode, { counts }: ReportedRun): Content {
  const isRule = (node?: FlowNode): boolean => node !== undefined && hasRole(node, 'constraint');
  const cards = path.flatMap((node, i) => {
    if (isRule(node) && isRule(path[i + 1])) return [];
    const rules = i - path.slice(0, i).findLastIndex((earlier) => !isRule(earlier));
    const [label, title] = isRule(node)
      ? ['Checkpoint', counted(rules, 'rule')]
      : [kindOf(node).label, kindOf(node).summary(node)];
    const { out = 0, rejected = 0 } = counts[node.name] ?? {};
    return html`<li>
      <div class="card">
        <div class="muted">${label}</div>
        <strong>${title}</strong>
        ${rejected > 0 && html`<div class="rejected">✕ ${formatCount(rejected)} rejected</div>`}
      </div>
      ${node !== target && html`<span class="muted">${formatCount(out)} →</span>`}
    </li>`;
  });
  return html`<ol class="path" aria-label="The flow">
    ${cards}
  </ol>`;
}

function targetSection(graph: Graph, target: FlowNode, report: RunReport): Content {
  const { summary, earlier, examples } = report;
  const account = summary.targets[target.name];
  if (!account) return undefined;
  const before = earlier.filter((run) => !run.summary.undone && run.summary.session < summary.session);
  const trends = trendsOf([...before, report]).filter((trend) => trend.target === target.name);
  const deliveries = Math.max(0, ...trends.map(({ points }) => points.length));
  const hasChanges = trends.some(({ points }) => points.some(({ changes }) => changes));
  const line = ({ name, words, errors, outcome }: RuleLine): Content => {
    const shown = examples?.get(target.name)?.filter(({ rule }) => rule === name) ?? [];
    const points = trends.find(({ rule }) => rule === name)?.points ?? [];
    const heights = points.map((point) => ({
      label: pointInWords(point),
      value: point.errors,
      isMarked: point.changes !== undefined,
    }));
    return html`<tr>
      <td>
        <strong>${words}</strong> <span class="muted">${name}</span>
        <ul class="muted">
          ${shown.map(({ row, message }) => html`<li>${row !== null && `Row ${row}: `}${message}</li>`)}
        </ul>
      </td>
      <td class="number ${outcome}">${OUTCOMES[outcome](errors)}</td>
      ${deliveries > 1 && html`<td>${points.length > 0 && bars(`Errors by delivery: ${points.map((point) => point.errors).join(', ')}`, heights)}</td>`}
    </tr>`;
  };
  return html`<h2>${target.name}</h2>
    ${accountLine(account)}
    <p class="muted">${counted(account.inserted, 'row')} inserted, and ${formatCount(account.updated)} updated.</p>
    ${account.skippedFiles && html`<p class="muted">${skippedFilesInWords(account.skippedFiles)}.</p>`}
    ${linesOf(graph, target).map((nodes) => pathPicture(nodes, target, report))}
    <table>
      <thead>
        <tr>
          <th>Rule</th>
          <th class="number">Errors</th>
          ${deliveries > 1 && html`<th style="width: 200px">Last ${deliveries} deliveries${hasChanges && html`<div>┆ the rules changed</div>`}</th>`}
        </tr>
      </thead>
      <tbody>
        ${rulesOn(graph, target, report).map(line)}
      </tbody>
    </table>
    ${graph.path(target).map((node) => controlTotals(node, graph, report))}`;
}

export function runReport(report: RunReport): string {
  const { flow, summary, problems, examples } = report;
  const graph = new Graph(flow);
  const publications = Object.entries(summary.published ?? {}).map(
    ([name, { sent, skipped, unsent }]) =>
      html`<p>
        ${name} published the results of
        ${publishedShare(sent, unsent)}.${skipped.length > 0 && ` It skipped ${listed(skipped)}, for lack of a governUid.`}
      </p>`,
  );
  // A table check's reason gives figures from the data, and a server's may too.
  const reasons = problems.map((problem) =>
    examples
      ? describeProblem(problem)
      : `${problem.node} ${isOfPublishing(problem, summary) ? 'could not publish' : 'stopped the load'}.`,
  );
  return page(`${flow.name}, run ${summary.session}`, [
    html`<h1>${flow.name}</h1>
      <p>
        ${summary.undone ? UNDONE : summary.loadStands ? NOT_PUBLISHED : endingOf(summary)}
        <span class="muted">Run ${summary.session}, ${summary.ranAt}</span>
      </p>`,
    reasons.map((reason) => html`<p class="rejected">${reason}</p>`),
    graph.targets.map((target) => targetSection(graph, target, report)),
    publications,
    !examples && html`<p class="muted">Example values were left out.</p>`,
  ]);
}
