import { type ComponentProps, type ReactElement, useState } from 'react';
import { exceptionRows, type FailedRow } from '../../flow/exception-rows';
import { exceptionsOf } from '../../flow/exceptions';
import { coverOf, isInForce } from '../../nodes/exceptions';
import { hasRole } from '../../nodes/registry';
import { useGraph } from '../inspector/use-graph';
import { own } from '../results/panel';
import { useAnalysis } from '../state/analysis-store';
import { today } from '../state/user-name';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import { AcceptDialog } from './AcceptDialog';

interface AcceptButtonProps extends FailedRow, Pick<ComponentProps<typeof Button>, 'variant'> {
  rule: string;
  /** Where the cells have their names. Without it, at the rule. */
  target?: string;
  /** The cells are a failing value, and no whole row. */
  isValue?: boolean;
}

/** Nothing for an error that no exception can cover. */
export function AcceptButton({ cells, isValue, variant, ...names }: AcceptButtonProps): ReactElement | null {
  const graph = useGraph();
  const [isOpen, setOpen] = useState(false);
  const seen = useAnalysis(({ analysis }) => own(analysis.columns, names.rule)?.in);
  const [rule, target] = [graph.find(names.rule), graph.find(names.target ?? names.rule)];
  if (!rule || !target || !seen || !hasRole(rule, 'constraint')) return null;
  const { record, value } = exceptionRows({ cells }, { graph, rule, target, seen });
  const rows = (isValue ? [value] : [record, value]).filter((row) => Object.keys(row).length > 0);
  if (rows.length === 0) return null;
  const covers = new Set(rows.map((row) => coverOf({ row, reason: '' })));
  if (exceptionsOf(rule).some((one) => isInForce(one, today()) && covers.has(coverOf(one))))
    return <Status tone="passed">Accepted</Status>;
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        {isValue ? 'Accept this value…' : 'Accept…'}
      </Button>
      {isOpen && (
        <AcceptDialog
          rule={rule.name}
          record={isValue ? undefined : record}
          value={value}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** For a failing value, as the lists of a rule's errors have it. */
export function AcceptValueButton({
  value: { columns, cells },
  ...rest
}: Pick<AcceptButtonProps, 'rule' | 'target' | 'variant'> & {
  value: { columns: string[]; cells: string[] };
}): ReactElement {
  const blamed = columns.map((name, place) => ({ name, text: cells[place] ?? '', isBlamed: true }));
  return <AcceptButton isValue cells={blamed} {...rest} />;
}
