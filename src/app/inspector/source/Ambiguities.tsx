import type { ReactElement } from 'react';
import { listed } from '../../../errors/wording';
import { dayAndMonthOrders } from '../../../expression/formats/date-reader';
import type { FlowNode } from '../../../nodes/kind';
import type { SourceNode } from '../../../nodes/source';
import type { ColumnDescription } from '../../../run/results';
import { setReading } from '../../state/node-actions';
import { Button } from '../../ui/Button';
import { setValues } from '../field-edits';
import { ProblemText } from '../ProblemNote';
import { withType } from './column-types';

/** What the data leaves open, as questions that a click answers. */
export function Ambiguities({
  source,
  columns,
}: {
  source: FlowNode & SourceNode;
  columns: ColumnDescription[];
}): ReactElement {
  const dates = columns.filter(({ type }) => type.doubt === 'day-or-month');
  const numbers = columns.filter(({ type }) => type.doubt === 'decimal-mark');
  const namesOf = (some: ColumnDescription[]): string =>
    listed(
      some.map(({ name }) => name),
      'and',
      4,
    );
  const setOrder = (order: 'dayFirst' | 'monthFirst'): void => {
    const types = dates.reduce(
      (all, { name, type }) => withType(all, name, `date:${dayAndMonthOrders(type.format ?? 'DD/MM/YYYY')[order]}`),
      source.types,
    );
    setValues(source, { types });
  };
  const setMark = (decimalMark: string): void => setReading(source.name, { decimalMark });
  return (
    <>
      {dates.length > 0 && (
        <ProblemText isCalm cause={`The dates in ${namesOf(dates)} can be read two ways.`} remedy="Which day is 03/04?">
          <Button onClick={() => setOrder('dayFirst')}>3 April (day first)</Button>
          <Button onClick={() => setOrder('monthFirst')}>March 4 (month first)</Button>
        </ProblemText>
      )}
      {numbers.length > 0 && (
        <ProblemText
          isCalm
          cause={`The numbers in ${namesOf(numbers)} can be read two ways.`}
          remedy="How does this file write one and a half?"
        >
          <Button onClick={() => setMark('.')}>1.500 (decimal point)</Button>
          <Button onClick={() => setMark(',')}>1,500 (decimal comma)</Button>
        </ProblemText>
      )}
    </>
  );
}
