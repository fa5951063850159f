import { counted, formatCount } from '../errors/wording';
import type { Graph } from '../flow/graph';
import type { FlowNode } from '../nodes/kind';
import { type Content, html } from './html';
import type { ReportedRun } from './rules';

/** A reconciliation's counts and control totals. They are no value of any one row, so a report always has them. */
export function controlTotals(node: FlowNode, graph: Graph, { counts }: ReportedRun): Content {
  const reconciled = counts[node.name]?.reconciled;
  if (!reconciled) return undefined;
  const { missing, extra, different, totals } = reconciled;
  const other = graph.reference(node)?.name ?? '';
  const line = ({ of, ours, theirs }: (typeof totals)[number]): Content =>
    html`<tr>
      <td>${of}</td>
      <td class="number">${ours}</td>
      <td class="number">${theirs}</td>
      <td>
        ${ours === theirs ? html`<span class="passed">✓ Same</span>` : html`<span class="rejected">✕ Differs</span>`}
      </td>
    </tr>`;
  return html`<h3>${node.name}: control totals</h3>
    <p>
      ${counted(missing, 'row')} not in ${other}, ${formatCount(extra)} only there, and ${formatCount(different)}
      different.
    </p>
    <table>
      <thead>
        <tr>
          <th>Total</th>
          <th class="number">Here</th>
          <th class="number">${other}</th>
          <th>Result</th>
        </tr>
      </thead>
      <tbody>
        ${totals.map(line)}
      </tbody>
    </table>`;
}
