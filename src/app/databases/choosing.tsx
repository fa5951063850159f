import { sameName } from '../../expression/column';
import { addNode, freshName, withFields } from '../../flow/edits';
import { firstInput, type FlowNode } from '../../nodes/kind';
import type { SourceNode } from '../../nodes/source';
import type { TargetNode } from '../../nodes/target';
import { isSpelledAlike } from '../../profile/column-matches';
import type { TableNode } from '../engine/copies';
import { useAnalysis } from '../state/analysis-store';
import { copyFor } from '../state/copies';
import { editFlow, useFlow } from '../state/flow-store';
import { setNodeFields } from '../state/node-actions';
import { startFlow } from '../state/open-flow';
import { select, show } from '../state/view-store';
import { openLayout } from '../tables/Layout';
import { openDialog } from '../ui/dialogs';
import { copyChosen } from './copying';
import { takeTableKey } from './table-key';
import { type Chosen, TableDialog } from './TableDialog';
import { fillable } from './words';

/** Of how a file was read, only this holds for a table. */
function readingOfTable({ read: { nullMarkers } = {} }: SourceNode): SourceNode['read'] {
  return nullMarkers && { nullMarkers };
}

async function readFrom({ connection, table, query }: Chosen, source?: FlowNode): Promise<void> {
  const subject = table?.replace(/^[^.]+\./, '') ?? 'query';
  if (!useFlow.getState().id) startFlow({ ...useFlow.getState().flow, name: subject });
  const name = source?.name ?? freshName(useFlow.getState().flow, subject);
  const fromFile = source &&
    !source.connection && { file: undefined, files: undefined, fileColumn: undefined, read: readingOfTable(source) };
  const values = { connection, table, query, ...fromFile };
  const node = withFields(source ?? { name, kind: 'source' }, values) as TableNode;
  await copyChosen(node);
  if (source) setNodeFields(name, values);
  else editFlow((flow) => addNode(flow, node));
  select(name);
  show({ table: 'rows', node: name });
}

/** The columns to load, where the flow's do not all fit the table as they are. */
function columnsFitting(node: TableNode): TargetNode['columns'] {
  const { layout } = copyFor(node) ?? {};
  const incoming = useAnalysis.getState().analysis.columns[firstInput(node) ?? '']?.out ?? [];
  const loaded = (node as TargetNode).columns ?? incoming.map((name) => ({ name, from: name }));
  const names = layout && fillable(layout).map(({ name }) => name);
  if (!names || loaded.every((one) => names.some((name) => sameName(name, one.name)))) return undefined;
  return names.flatMap((name) => {
    const match =
      loaded.find((one) => sameName(one.name, name)) ?? loaded.find((one) => isSpelledAlike(one.name, name));
    const from = match?.from ?? match?.name;
    return from ? { name, ...(from !== name && { from }) } : [];
  });
}

async function loadInto({ connection, table, mode }: Chosen, target: FlowNode): Promise<void> {
  const node = withFields(target, { connection, table }) as TableNode;
  await copyChosen(node);
  const columns = columnsFitting(node);
  setNodeFields(
    target.name,
    { connection, table, mode, allowNewColumns: undefined, ...(columns && { columns }) },
    'choose table',
  );
  takeTableKey(target.name, 'choose table');
  if (columns) openLayout(target.name);
}

/** Without a `source`, it adds one, and starts a flow if none is open. */
export const chooseSourceTable = (source?: FlowNode): void =>
  openDialog((close) => (
    <TableDialog
      role="source"
      now={(source as SourceNode | undefined) ?? {}}
      onChoose={(chosen) => readFrom(chosen, source)}
      onClose={close}
    />
  ));

export const chooseTargetTable = (target: FlowNode & TargetNode): void =>
  openDialog((close) => (
    <TableDialog
      role="target"
      now={target.connection ? target : {}}
      onChoose={(chosen) => loadInto(chosen, target)}
      onClose={close}
    />
  ));
