import { type ReactElement, useCallback } from 'react';
import { describeProblem, problemOf } from '../../../errors/sluice-error';
import { counted, listed } from '../../../errors/wording';
import { Graph } from '../../../flow/graph';
import { firstInput, type FlowNode } from '../../../nodes/kind';
import type { FailingValue } from '../../../run/results';
import { engine } from '../../engine/client';
import { Grid } from '../../grid/Grid';
import { LAYOUTS } from '../../results/layouts';
import { openRows } from '../../results/open-rows';
import { useLoaded } from '../../results/use-loaded';
import { flowRef } from '../../state/flow-store';
import { AcceptValueButton } from '../../stewardship/AcceptButton';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { useReturnFocus } from '../controls/use-return-focus';
import styles from './live.module.css';

interface RowsWithValueProps {
  rule: FlowNode;
  value: FailingValue;
  onClose: () => void;
}

const WHOLE = {};

/** The rows that reach a rule and hold one of its failing values. It needs no run. */
export function RowsWithValue({ rule, value, onClose }: RowsWithValueProps): ReactElement {
  useReturnFocus();
  const load = useCallback(async () => {
    const of = flowRef();
    const table = { of, node: firstInput(new Graph(of.flow).checkpoint(rule)[0] ?? rule) ?? '' };
    const { columns } = await engine().shape(table, WHOLE);
    const filters = value.columns.map((name, place) => ({
      column: columns.lastIndexOf(name),
      test: 'equals' as const,
      value: value.cells[place],
    }));
    const rows = await openRows(table, { filters });
    return { rows, columns: LAYOUTS.rows(columns, rows.sample), sought: filters[0]?.column };
  }, [rule, value]);
  const { value: found, error } = useLoaded(load);
  const held = value.columns.map(
    (name, place) => `${name} is ${value.cells[place]?.trim() ? `"${value.cells[place]}"` : 'empty'}`,
  );
  const title = held.length > 0 ? `Rows where ${listed(held)}` : 'All rows';
  const waiting = error ? describeProblem(problemOf(error)) : 'Fetching the rows…';
  const among = found?.rows.shape.rows === value.rows ? '' : ' among these';
  const fails = ` ${value.rows === 1 ? 'fails' : 'fail'} ${rule.name}`;
  const description = found
    ? `${value.reason}: ${counted(value.rows, 'row')}${among}${rule.missing === 'empty' ? '' : fails}.`
    : waiting;
  return (
    <Dialog
      wide
      title={title}
      description={description}
      onClose={onClose}
      actions={
        <>
          <AcceptValueButton rule={rule.name} value={value} />
          <Button onClick={onClose}>Close</Button>
        </>
      }
    >
      <div className={styles.rows}>{found && <Grid label={title} view={WHOLE} {...found} />}</div>
    </Dialog>
  );
}
