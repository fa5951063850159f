import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { remarksOf } from '../../flow/exceptions';
import type { TableRow } from '../../run/results';
import type { GridColumn, RowLook } from '../grid/columns';
import { Grid } from '../grid/Grid';
import type { PagedRows } from '../grid/paged-rows';
import type { Panel } from '../results/panel';
import { StatusDialog } from './StatusDialog';
import { statusLine } from './statuses';

interface StatusGridProps {
  panel: Panel;
  label: string;
  rows: PagedRows;
  columns: GridColumn[];
}

/** The errors of some statuses. Each opens by its record or its reason. */
export function StatusGrid({ panel, label, rows, columns }: StatusGridProps): ReactElement {
  const { graph, target = '', records, shown, view, setView, ruleNow } = panel;
  const [opened, setOpened] = useState<TableRow>();
  const names = rows.shape.columns;
  const session = records.status?.session ?? 0;
  const node = graph.find(target);
  const closedAfter = useMemo(
    () => new Map(remarksOf(node).flatMap(({ error, closedAfter: run }) => (run ? [[error, run] as const] : []))),
    [node],
  );
  const lookOf = useCallback(
    (row: TableRow): RowLook => {
      const { id, status, lastRun, tone, hasNoData } = statusLine(row, names);
      const isClosing = (status === 'new' || status === 'open') && (closedAfter.get(id) ?? 0) >= lastRun;
      return isClosing ? { tone: 'unknown', hasNoData, word: 'To be closed' } : { tone, hasNoData };
    },
    [names, closedAfter],
  );
  const isOneStatus = shown.table === 'status' && shown.group !== 'all open';
  const linked = useMemo(() => {
    const idle = [
      !remarksOf(node).some(({ comment }) => comment) && 'COMMENT',
      !(node && graph.path(node).some(({ owner }) => owner)) && 'OWNER',
      isOneStatus && 'STATUS',
    ].map((name) => name && names.indexOf(name));
    return columns
      .filter(({ index }) => !idle.includes(index))
      .map((column): GridColumn => (column.pin ? { ...column, follow: setOpened } : column));
  }, [columns, names, graph, node, isOneStatus]);
  const line = opened && statusLine(opened, names);
  return (
    <>
      <Grid
        {...{ label, rows, view, lookOf }}
        columns={linked}
        subject={JSON.stringify([records.status?.id, view])}
        onView={setView}
      />
      {line && (
        <StatusDialog
          line={{ ...line, rule: ruleNow(line.rule) }}
          {...{ target, session }}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}
