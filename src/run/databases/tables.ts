import type { Csv, LoadCounts, LoadRequest, ReadRequest, TableLayout } from '../../connectors/link';
import type { StoredFile } from '../../files/disk';
import type { InDatabase } from '../../nodes/in-database';
import type { FlowNode } from '../../nodes/kind';
import type { TargetNode } from '../../nodes/target';

export type TableTarget = FlowNode & TargetNode & InDatabase & { table: string };

export const isTableTarget = (target: FlowNode & TargetNode): target is TableTarget =>
  target.connection !== undefined && target.table !== undefined;

/** What an evaluation knows of the tables that its targets load: a run's are live, and the app's are dated copies. */
export interface Tables {
  /** Nothing where the table is not there yet. */
  layout(target: TableTarget): Promise<TableLayout | undefined>;
  /** The rows of a table of the target's connection. A copy may have other columns too. Nothing where they are not known. */
  rows(target: TableTarget, request: ReadRequest & { table: string }): Promise<StoredFile | undefined>;
  /** Only a run has one. Nothing that it does lasts until the run commits. */
  loader?: {
    create(target: TableTarget, columns: string[], key: string[]): Promise<TableLayout>;
    load(target: TableTarget, request: Omit<LoadRequest, 'table'>, csv: Csv): Promise<LoadCounts>;
  };
}
