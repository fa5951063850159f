import type { TableView } from '../../run/results';

export type Filter = NonNullable<TableView['filters']>[number];

export const TESTS: Record<Filter['test'], string> = {
  contains: 'contains',
  equals: 'is exactly',
  empty: 'is empty',
  filled: 'is filled in',
};

export const takesValue = (test: Filter['test']): boolean => test === 'contains' || test === 'equals';

/** A column has one filter at most. Without `filter`, it loses the one it has. */
export function withFilter(view: TableView, column: number, filter?: Omit<Filter, 'column'>): TableView {
  const others = view.filters?.filter((other) => other.column !== column) ?? [];
  return { ...view, filters: filter ? [...others, { ...filter, column }] : others };
}

export const isNarrowed = ({ filters, search }: TableView): boolean => Boolean(filters?.length || search);
