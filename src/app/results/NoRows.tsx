import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { Graph } from '../../flow/graph';
import { wasChecked } from '../../report/rules';
import { isNarrowed } from '../grid/view-edits';
import { useAnalysis } from '../state/analysis-store';
import { startRun } from '../state/run-store';
import { Button } from '../ui/Button';
import { type ActiveTable, own, type Panel } from './panel';
import { Placeholder } from './Placeholder';

const WITHOUT_ROWS = {
  errors: ['No errors', 'Every row passed every rule. The loaded rows are under Target.'],
  summary: ['No rule was broken', 'Each rule that a row breaks is listed here, with its count.'],
  target: ['The target has no rows', 'Look under Errors to see why rows were kept out.'],
  matches: ['No duplicates', 'No two rows were taken for the same thing.'],
  changes: ['No cell was changed', 'None of the corrections found its value in this file.'],
  status: ['No error has this status', 'Choose another of the counts above.'],
  rows: ['No rows leave this node', 'Check the file, and the rules and filters on the way here.'],
} as const;

function wasCheckedInRun(rule: string | undefined, { last: { writer }, records }: Panel): boolean {
  if (!writer?.summary) return false;
  const graph = new Graph(writer.flow);
  const target = graph.find(records.errors?.node);
  const node = target && graph.path(target).find(({ name }) => name === rule);
  return !!target && !!node && wasChecked(node, target, { ...writer, summary: writer.summary });
}

/** The run may never have seen the rule, or not as it is now. */
function NoErrorsOf({ panel, table: { rule = '', ruleInRun } }: { panel: Panel; table: ActiveTable }): ReactElement {
  const { target = '', last, go } = panel;
  const now = useAnalysis(({ analysis }) => own(analysis.counts, rule)?.violations ?? 0);
  const then = wasCheckedInRun(ruleInRun, panel) ? 'had no errors in the last run' : 'was not checked in the last run';
  if (last.stale && now > 0) {
    const action = <Button onClick={() => void startRun()}>Run the flow</Button>;
    return (
      <Placeholder title={`${rule} now finds ${counted(now, 'error')}`} action={action}>
        It {then}. Run the flow to list them here, or see them now under Fix errors.
      </Placeholder>
    );
  }
  const action = <Button onClick={() => go({ table: 'errors', target }, {})}>Show all errors</Button>;
  return <Placeholder title={`${rule} ${then}`} action={action} />;
}

/** Why a view of a table with `total` rows has none. */
export function NoRows({ panel, table, total }: { panel: Panel; table: ActiveTable; total: number }): ReactElement {
  if (total > 0 && isNarrowed(panel.view))
    return <Placeholder title="No rows match">Change the search, or clear the filters.</Placeholder>;
  if (table.rule !== undefined) return <NoErrorsOf panel={panel} table={table} />;
  return <Placeholder title={WITHOUT_ROWS[table.role][0]}>{WITHOUT_ROWS[table.role][1]}</Placeholder>;
}
