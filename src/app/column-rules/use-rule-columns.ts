import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { GridColumn } from '../grid/columns';
import { useAnalysis } from '../state/analysis-store';
import { offerRulesAt } from './offer';

/** Lets a grid's headers offer rules, for those of its columns that are in the rows of `node`. */
export function useRuleColumns(columns: GridColumn[], node: string | undefined): GridColumn[] {
  const names = useAnalysis(useShallow(({ analysis }) => analysis.columns[node ?? '']?.out));
  return useMemo(() => {
    const known = new Set(names);
    return columns.map((column) => {
      if (node === undefined || column.look || !known.has(column.label)) return column;
      const addRule = (header: Element): void =>
        offerRulesAt(column.label, node, header, header.closest('[role=grid]') ?? header);
      return { ...column, addRule };
    });
  }, [columns, names, node]);
}
