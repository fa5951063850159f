import { useMemo, useState } from 'react';
import { Graph } from '../../../flow/graph';
import { recordKeyOf } from '../../../flow/keys';
import type { SourceNode } from '../../../nodes/source';
import { type OdiPlaces, odiPlaces } from '../../../run/error-table/error-table';
import type { TableRow } from '../../../run/results';
import type { RunRecord } from '../../../run/workspace/runs';
import type { StoredTables } from '../../../workspace/tables.browser';
import { engine } from '../../engine/client';
import type { PagedRows } from '../../grid/paged-rows';
import { type ErrorLine, errorLine } from '../error-table';
import { own, type Panel } from '../panel';
import { type Naming, namingOf } from './naming';

/** An error table, with all that it takes to read its lines. */
export interface ErrorSheet {
  id: string;
  names: string[];
  places: OdiPlaces;
  naming: Naming;
  nullMarkers: string[];
  lineOf: (row: TableRow) => ErrorLine;
  /** The run that wrote it, and its target's name then. */
  run?: RunRecord;
  ranAs: string;
  stored?: StoredTables;
}

export function useErrorSheet({ records, last: { writer: run, stored } }: Panel, rows: PagedRows): ErrorSheet {
  const { id = '', node: ranAs = '' } = records.errors ?? {};
  // The first rows decide, so that a filter does not change what records are called.
  const [{ sample, shape }] = useState(rows);
  return useMemo(() => {
    const [names, places] = [shape.columns, odiPlaces(shape.columns)];
    const graph = run && new Graph(run.flow);
    const target = graph?.find(ranAs);
    const key = graph && target ? recordKeyOf(graph, target).map(({ name }) => name) : [];
    const firstRecycled = own(run?.counts, ranAs)?.firstRecycled;
    return {
      id,
      names,
      places,
      naming: namingOf(names, places.data, key, sample),
      nullMarkers: run?.flow.nodes.flatMap((node: SourceNode) => node.read?.nullMarkers ?? []) ?? [],
      lineOf: (row) => errorLine(row, places, firstRecycled),
      run,
      ranAs,
      stored,
    };
  }, [id, ranAs, run, stored, sample, shape]);
}

/** An error with no row number is a record by itself. A static error's number is the target's own. */
export const isSameRecord = (a: ErrorLine, b: ErrorLine): boolean =>
  a.row !== undefined && a.row === b.row && a.file === b.file && (a.type === 'S') === (b.type === 'S');

const MOST_LINES = 1000;

export const linesOfRow = (table: string, column: number, row: string): Promise<TableRow[]> =>
  engine().page({ stored: table }, { filters: [{ column, test: 'equals', value: row }] }, 0, MOST_LINES);

/** Every error of the record that `line` is one of, whatever the view leaves out. */
export async function errorsOfRecord(line: ErrorLine, { id, places, lineOf }: ErrorSheet): Promise<ErrorLine[]> {
  if (line.row === undefined) return [line];
  return (await linesOfRow(id, places.row, line.row)).map(lineOf).filter((other) => isSameRecord(line, other));
}

/** What stands for the key where a line has no cells. */
export const standInOf = ({ constraintType }: ErrorLine): string =>
  constraintType === 'TC' ? 'The whole table' : 'Unreadable record';
