import type { CellReading, TableView } from '../run/results';
import { figureIn } from './figures';
import type { Bar, Picked, TableProfile } from './types';

const FINDINGS = {
  empty: 'is empty',
  filled: 'is filled in',
  repeated: 'appears more than once',
  straySpaces: 'has a space at an end',
  caseVariants: 'is also written in another case',
};

export function barInWords(bar: Bar, reading: CellReading): string {
  const [from, to] = [figureIn(reading, bar.from), figureIn(reading, bar.to)];
  if (from === '') return `below ${to}`;
  return to === '' ? `${from} or above` : `from ${from} to below ${to}`;
}

/** The view that shows the rows behind a figure. A source's grid has the row number first, and a stored table's not. */
export function viewOf(profile: TableProfile, picked: Picked, hasRowNumbers: boolean): TableView {
  const first = hasRowNumbers ? 1 : 0;
  if (picked.what === 'duplicates')
    return { focus: { label: 'Duplicate rows', test: 'duplicates', column: first, reading: { nullMarkers: [] } } };
  const { name = '', type, reading = { nullMarkers: [] } } = profile.columns[picked.column] ?? {};
  const focus = { test: picked.what, column: first + picked.column, reading };
  if (picked.what === 'bar') {
    const { from, to } = picked.bar;
    return { focus: { ...focus, from, to, label: `${name} is ${barInWords(picked.bar, reading)}` } };
  }
  if (picked.what === 'misfits') return { focus: { ...focus, label: `${name} is not a ${type?.kind}` } };
  if (!('value' in picked)) return { focus: { ...focus, label: `${name} ${FINDINGS[picked.what]}` } };
  const label = picked.what === 'value' ? `${name} is "${picked.value}"` : `${name} has the shape ${picked.value}`;
  return { focus: { ...focus, value: picked.value, label } };
}
