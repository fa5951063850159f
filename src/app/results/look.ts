import { create } from 'zustand';
import { odiPlaces } from '../../run/error-table/error-table';
import type { ShownColumn, TableView } from '../../run/results';
import { engine } from '../engine/client';
import type { TableRef } from '../engine/protocol';
import type { Filter } from '../grid/view-edits';
import { TYPE_TAGS } from './error-table';
import { LAYOUTS, type TableRole } from './layouts';

interface Look {
  /** Errors are a list, and not ODI's wide table. */
  isList: boolean;
  /** A table also has ODI's other columns. */
  hasExtras: boolean;
}

export const useLook = create<Look>()(() => ({ isList: true, hasExtras: false }));

/** A view as the engine must take it, so that it finds what the screen shows: words for codes, and no hidden column. */
export async function viewOnScreen(
  { ref, role, ruleInRun }: { ref: TableRef; role: TableRole; ruleInRun?: string },
  view: TableView,
  look?: Look,
): Promise<TableView> {
  if (!view.search && !view.filters?.length && ruleInRun === undefined) return view;
  const { columns } = await engine().shape(ref, {});
  const layout = LAYOUTS[role](columns, []);
  const places = role === 'errors' ? odiPlaces(columns) : undefined;
  const isList = places !== undefined && look?.isList;
  const hasExtras = !isList && look?.hasExtras;
  const searched = layout.flatMap(({ index: column, words, isExtra }): ShownColumn | [] => {
    if (hasExtras || !isExtra) return { column, words };
    return column === places?.type ? { column, words: TYPE_TAGS } : [];
  });
  const filters = (view.filters ?? []).map((filter): Filter => ({
    ...filter,
    words: layout.find(({ index }) => index === filter.column)?.words,
  }));
  if (places && ruleInRun !== undefined) filters.push({ column: places.node, test: 'equals', value: ruleInRun });
  return { ...view, filters, searched, searchesMarks: isList };
}
