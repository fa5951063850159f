import type { ReactNode } from 'react';
import type { Problem } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { KnownColumns } from '../../flow/rename-column';
import type { SourceNode } from '../../nodes/source';
import { readTables, tablesOfTarget } from '../../workspace/tables.browser';
import { engine } from '../engine/client';
import { useAnalysis } from '../state/analysis-store';
import { editFlow, useFlow } from '../state/flow-store';
import { setNodeFields } from '../state/node-actions';
import { Button } from '../ui/Button';
import { notify, notifyOf } from '../ui/notices';
import { asOptions } from '../ui/options';
import { PickerMenu } from '../ui/Picker';
import { lackingSide } from './lacking-side';
import { useGraph } from './use-graph';

async function knownColumns(source: string): Promise<KnownColumns> {
  const { id: flowId, flow } = useFlow.getState();
  const stored = await readTables(flowId);
  const loaded = flow.nodes.flatMap(({ name }) => tablesOfTarget(stored, flow, name).target ?? []);
  const read = useAnalysis.getState().analysis.columns[source]?.out;
  // A target's list of columns cannot be drawn up without the source's own.
  if (!read) return new Map();
  const known = new Map([[source, read]]);
  for (const { id, name } of loaded) known.set(name, (await engine().shape({ stored: id }, {})).columns);
  return known;
}

async function rename(source: string, from: string, to: string): Promise<void> {
  const { renameColumn } = await import('../../flow/rename-column');
  const { flow } = useFlow.getState();
  const renamed = await renameColumn(flow, source, from, to, await knownColumns(source));
  if (useFlow.getState().flow !== flow) return rename(source, from, to);
  const changed = renamed.nodes.filter((node, index) => node !== flow.nodes[index]).length;
  if (changed > 0) editFlow(() => renamed);
  notify({ text: `${from} is now ${to} in ${counted(changed, 'node')}.` });
}

/** For a column that is gone: ways to use another in every node that names it. */
export function RenameOffer({ problem }: { problem: Problem }): ReactNode {
  const graph = useGraph();
  const known = useAnalysis(({ analysis }) => analysis.columns);
  const node = graph.find(problem.node);
  if (!problem.missingColumn?.name || !node) return null;
  const { name, meant, mayBeGone } = problem.missingColumn;
  const parent = lackingSide(graph, node, problem);
  const [source = node] = graph.path(parent ?? node);
  // The column is not gone if the source has it; it only fails to reach this node.
  if (known[source.name]?.out.some((column) => sameName(column, name))) return null;
  const columns = (parent || source === node ? known[(parent ?? node).name]?.out : known[node.name]?.in) ?? [];
  const choose = (column: string): void => void rename(source.name, name, column).catch(notifyOf);
  return (
    <>
      {meant !== undefined && <Button onClick={() => choose(meant)}>Use {meant} everywhere</Button>}
      {mayBeGone && meant !== undefined && (
        <Button
          onClick={() =>
            setNodeFields(source.name, { formerNames: { ...(source as SourceNode).formerNames, [meant]: [] } })
          }
        >
          No, {meant} is a new column
        </Button>
      )}
      {columns.length > 0 && <PickerMenu label="Use another column" options={asOptions(columns)} onPick={choose} />}
    </>
  );
}
