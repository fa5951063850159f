import { type ReactElement, useMemo, useState } from 'react';
import { isCancellation, type Problem, problemOf } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { hasRole } from '../../nodes/registry';
import { useRuleColumns } from '../column-rules/use-rule-columns';
import { FilterBar } from '../grid/FilterBar';
import { Grid } from '../grid/Grid';
import type { PagedRows } from '../grid/paged-rows';
import { isNarrowed } from '../grid/view-edits';
import { withWay } from '../handover/open';
import { useAnalysis } from '../state/analysis-store';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { onScreen } from '../ui/on-screen';
import { lookOfError, narrowedToRule } from './error-table';
import { LAYOUTS } from './layouts';
import { openPreview, openRows } from './open-rows';
import type { ActiveTable, Panel } from './panel';
import { Placeholder } from './Placeholder';
import { Readings } from './Readings';
import styles from './Results.module.css';
import { useLoaded } from './use-loaded';
import { Waiting } from './Waiting';

interface TableProps {
  panel: Panel;
  table: ActiveTable;
  /** Whether ODI's other columns show. */
  hasExtras: boolean;
}

const WITHOUT_ROWS = {
  errors: ['No errors', 'Every row passed every rule. The loaded rows are under Target.'],
  summary: ['No rule was broken', 'Each rule that a row breaks is listed here, with its count.'],
  target: ['The target has no rows', 'Look under Errors to see why rows were kept out.'],
  changes: ['No cell was changed', 'None of the corrections found its value in this file.'],
  rows: ['No rows leave this node', 'Check the file, and the rules and filters on the way here.'],
} as const;

function NoRows({ panel, table, total }: { panel: Panel; table: ActiveTable; total: number }): ReactElement {
  const { target = '', view, go } = panel;
  if (total === 0) return <Placeholder title={WITHOUT_ROWS[table.role][0]}>{WITHOUT_ROWS[table.role][1]}</Placeholder>;
  if (isNarrowed(view))
    return <Placeholder title="No rows match">Change the search, or clear the filters.</Placeholder>;
  const action = <Button onClick={() => go({ table: 'errors', target }, {})}>Show all errors</Button>;
  return <Placeholder title={`${table.rule} had no errors in the last run`} action={action} />;
}

function Rows({
  panel,
  table,
  hasExtras,
  rows,
  isPreview,
}: TableProps & { rows: PagedRows; isPreview: boolean }): ReactElement {
  const { view, setView } = panel;
  const { shape } = rows;
  // It is worked out once, so that a sort or a filter moves no column.
  const [layout] = useState(() => {
    const all = LAYOUTS[table.role](shape.columns, rows.sample);
    return table.role === 'errors' ? withWay(all, panel.target ?? '') : all;
  });
  const visible = useMemo(() => layout.filter(({ isExtra }) => hasExtras || !isExtra), [layout, hasExtras]);
  const columns = useRuleColumns(
    visible,
    { rows: panel.node, errors: panel.target, target: panel.target, summary: undefined, changes: undefined }[
      table.role
    ],
  );
  return (
    <>
      {isNarrowed(view) && !isPreview && <FilterBar shape={shape} columns={layout} view={view} onView={setView} />}
      {shape.rows === 0 ? (
        <NoRows panel={panel} table={table} total={shape.total} />
      ) : (
        <Grid
          label={table.name}
          rows={rows}
          columns={columns}
          view={view}
          onView={isPreview ? undefined : setView}
          lookOf={table.role === 'errors' ? lookOfError : undefined}
          sought={table.rule === undefined ? undefined : rows.sample[0]?.marks[0]}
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
  const { ref, rule, role, name } = table;
  const { view, graph } = panel;
  const node = role === 'rows' ? graph.find(name) : undefined;
  const stamp = useFlow(({ files }) => (node && hasRole(node, 'source') ? files[String(node.file)] : undefined));
  const reading = stamp && JSON.stringify([stamp, node?.read]);
  const fresh = useAnalysis((state) => state.fresh);
  const analysis = useAnalysis((state) => state.analysis);

  const whole = useLoaded(
    useMemo(
      () => ref && (async () => ({ reading, rows: await openRows(ref, await narrowedToRule(ref, view, rule)) })),
      [ref, view, rule, reading],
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
      {whole.isWaiting && <Waiting label="Fetching the rows" />}
    </>
  );
}
