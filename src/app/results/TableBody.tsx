import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { isCancellation, type Problem, problemOf } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { stampOf } from '../../flow/source-files';
import { RECYCLED, RECYCLED_FILE } from '../../nodes/origins';
import { hasRole } from '../../nodes/registry';
import type { TableRow } from '../../run/results';
import { useRuleColumns } from '../column-rules/use-rule-columns';
import type { RowLook } from '../grid/columns';
import { FilterBar } from '../grid/FilterBar';
import { Grid } from '../grid/Grid';
import type { PagedRows } from '../grid/paged-rows';
import { isNarrowed } from '../grid/view-edits';
import { useAnalysis } from '../state/analysis-store';
import { useFlow } from '../state/flow-store';
import { StatusGrid } from '../stewardship/StatusGrid';
import { Button } from '../ui/Button';
import { onScreen } from '../ui/on-screen';
import { Errors } from './errors/Errors';
import { LAYOUTS } from './layouts';
import { useLook, viewOnScreen } from './look';
import { NoRows } from './NoRows';
import { openPreview, openRows } from './open-rows';
import { type ActiveTable, own, type Panel } from './panel';
import { Placeholder } from './Placeholder';
import { Readings } from './Readings';
import styles from './Results.module.css';
import { useLoaded } from './use-loaded';
import { RowsWait } from './Waiting';

interface TableProps {
  panel: Panel;
  table: ActiveTable;
}

function Rows({ panel, table, rows, isPreview }: TableProps & { rows: PagedRows; isPreview: boolean }): ReactElement {
  const { view, setView, target = '' } = panel;
  const { shape } = rows;
  const { isList, hasExtras } = useLook();
  // It is worked out once, so that a sort or a filter moves no column.
  const [layout] = useState(() => LAYOUTS[table.role](shape.columns, rows.sample));
  const visible = useMemo(() => layout.filter(({ isExtra }) => hasExtras || !isExtra), [layout, hasExtras]);
  const columns = useRuleColumns(
    visible,
    {
      rows: panel.node,
      errors: target,
      target,
      summary: undefined,
      changes: undefined,
      matches: undefined,
      status: undefined,
    }[table.role],
  );
  const firstRecycled = useAnalysis(({ analysis }) => own(analysis.counts, target)?.firstRecycled ?? Infinity);
  const lookOf = useCallback(
    ({ cells }: TableRow): RowLook => ({
      tone: 'rejected',
      isRecycled:
        firstRecycled >= RECYCLED
          ? firstRecycled < Infinity && cells[1] === RECYCLED_FILE
          : Number(cells[0]) >= firstRecycled,
    }),
    [firstRecycled],
  );
  // The list has no header to show a sort in.
  const hasBar = isNarrowed(view) || (view.sort && isList && table.role === 'errors');
  return (
    <>
      {hasBar && !isPreview && <FilterBar shape={shape} columns={layout} view={view} onView={setView} />}
      {shape.rows === 0 ? (
        <NoRows panel={panel} table={table} total={shape.total} />
      ) : table.role === 'errors' ? (
        <Errors panel={panel} table={table} rows={rows} columns={columns} />
      ) : table.role === 'status' ? (
        <StatusGrid panel={panel} label={table.name} rows={rows} columns={columns} />
      ) : (
        <Grid
          label={table.name}
          rows={rows}
          columns={columns}
          view={view}
          onView={isPreview ? undefined : setView}
          lookOf={table.role === 'rows' ? lookOf : undefined}
        />
      )}
      {isPreview && <p className={styles.foot}>A preview of the first {counted(shape.rows, 'row')}</p>}
    </>
  );
}

function Refusal({ problem, retry }: { problem: Problem; retry?: () => void }): ReactElement {
  if (problem.readings) return <Readings problem={problem} />;
  return (
    <Placeholder title={problem.cause} action={retry && <Button onClick={retry}>Try again</Button>}>
      {onScreen(problem.remedy)}
    </Placeholder>
  );
}

const STOPPED: Problem = { cause: 'Stopped before the rows were in.', remedy: 'Nothing was lost.' };
const UNCALLED: Problem = {
  cause: 'These rows depend on a call, which only Run makes.',
  remedy: 'After a run, they are under Errors and Target.',
};
const UNREACHED: Problem = { cause: 'No rows reach this node.', remedy: 'Wire it to a source that has a file.' };

/** The active table. A source shows its first rows until the database has them all. */
export function TableBody(props: TableProps): ReactElement {
  const { panel, table } = props;
  const { ref, ruleInRun, role, name } = table;
  const { view, graph } = panel;
  const node = role === 'rows' ? graph.find(name) : undefined;
  const stamp = useFlow(({ files }) => (node && hasRole(node, 'source') ? stampOf(node, files) : undefined));
  const reading = stamp && JSON.stringify([stamp, node?.read]);
  const fresh = useAnalysis((state) => state.fresh);
  const analysis = useAnalysis((state) => state.analysis);

  // Only a search depends on the look, and any other view keeps its place when that changes.
  const look = useLook((state) => (view.search ? state : undefined));
  const whole = useLoaded(
    useMemo(
      () =>
        ref &&
        (async () => ({
          reading,
          rows: await openRows(ref, await viewOnScreen({ ref, role, ruleInRun }, view, look)),
        })),
      [ref, role, ruleInRun, view, look, reading],
    ),
  );
  const preview = useLoaded(useMemo(() => (reading ? () => openPreview(name) : undefined), [reading, name]));
  const rows = whole.value?.reading === reading ? whole.value?.rows : undefined;
  const shown = rows ?? preview.value;

  if (node && analysis.counts[node.name]?.isWaiting) return <Refusal problem={UNCALLED} />;
  if (node && fresh && !ref) {
    const path = graph.path(node).map((earlier) => earlier.name);
    return <Refusal problem={analysis.problems.find((problem) => path.includes(problem.node ?? name)) ?? UNREACHED} />;
  }
  if (whole.error)
    return <Refusal problem={isCancellation(whole.error) ? STOPPED : problemOf(whole.error)} retry={whole.retry} />;
  return (
    <>
      {shown && <Rows key={JSON.stringify(shown.shape.columns.slice(1))} {...props} rows={shown} isPreview={!rows} />}
      {whole.isWaiting && <RowsWait />}
    </>
  );
}
