import { settingsInWords } from '../flow/changes';
import { Graph } from '../flow/graph';
import type { FlowNode } from '../nodes/kind';
import { hasRole, isEnabled, kindOf } from '../nodes/registry';
import type { RunRecord } from '../run/workspace/runs';
import type { Period } from '../run/workspace/versions';
import { type Content, html } from './html';
import { page } from './page';

const momentOf = (time: number): string =>
  new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

const list = (items: string[]): Content =>
  html`<ul>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;

function stepRow(node: FlowNode, { counts }: RunRecord): Content {
  const kind = kindOf(node);
  return html`<tr>
    <th scope="row">${node.name}<br /><span class="muted">${kind.label}</span></th>
    <td>
      ${!isEnabled(node) && html`<strong class="warned">Switched off.</strong>`}
      ${counts[node.name]?.requirement ?? (hasRole(node, 'target') ? 'Loads the rows that pass' : kind.summary(node))}
    </td>
    <td class="muted">${list(settingsInWords(node))}</td>
  </tr>`;
}

function stepsOf(run: RunRecord): Content {
  const graph = new Graph(run.flow);
  const paths = graph.targets.map((target): [string, FlowNode[]] => [
    `On the way to ${target.name}`,
    graph.path(target),
  ]);
  const others = run.flow.nodes.filter((node) => !paths.some(([, path]) => path.includes(node)));
  return [...paths, ['Other steps', others] as const].map(
    ([title, nodes]) =>
      nodes.length > 0 &&
      html`<h2>${title}</h2>
        <table>
          <thead>
            <tr>
              <th>Step</th>
              <th>What it asks or does</th>
              <th>Settings</th>
            </tr>
          </thead>
          <tbody>
            ${nodes.map((node) => stepRow(node, run))}
          </tbody>
        </table>`,
  );
}

const periodRow = ({ version, first, changes }: Period): Content =>
  html`<tr>
    <th scope="row">Version ${version}<br /><span class="muted">${momentOf(first.startedAt)}</span></th>
    <td>${changes.length > 0 ? list(changes) : 'The first run'}</td>
    <td>${first.by ?? 'No name given'}${first.why && html`<br /><span class="muted">${first.why}</span>`}</td>
  </tr>`;

/** The rules that `run` had, and how they came about. With `day`, it says that they were in force then. */
export function rulesReport(run: RunRecord, periods: readonly Period[], day?: string): string {
  const earlier = periods.filter(({ first }) => first.session <= run.session);
  const version = earlier.at(-1)?.version;
  const title = day ? `${run.flow.name}: rules as of ${day}` : `${run.flow.name}, version ${version}`;
  const lead = day
    ? `The last load up to the end of that day was run ${run.session}, on ${momentOf(run.startedAt)}. It had version ${version}.`
    : `These are the rules of run ${run.session}, on ${momentOf(run.startedAt)}.`;
  return page(
    title,
    html`<h1>${title}</h1>
      <p>${lead}</p>
      ${stepsOf(run)}
      <h2>Changes up to then</h2>
      <table>
        <thead>
          <tr>
            <th>From</th>
            <th>What changed</th>
            <th>First run by, and why</th>
          </tr>
        </thead>
        <tbody>
          ${earlier.toReversed().map(periodRow)}
        </tbody>
      </table>
      <p class="muted">A name is one that the user gave, or that of the computer's account. It is not a sign-in.</p>`,
    'table { table-layout: fixed; margin: 0 0 16px } ul { margin: 0 } thead th:first-child { width: 22% }',
  );
}
