import { create } from 'zustand';
import type { PartRef } from '../engine/protocol';
import type { StatusGroup } from '../stewardship/statuses';

/** What the panel under the canvas shows. */
export type Shown =
  /** The rows that leave a node, as the flow stands. */
  | { table: 'rows'; node: string; behind?: PartRef }
  /** A table of the last run. `rule` narrows E$ to one node's errors. */
  | { table: 'errors'; target: string; rule?: string }
  | { table: 'target'; target: string }
  /** The errors of all deliveries that have some status. */
  | { table: 'status'; target: string; group: StatusGroup }
  /** The cells that a correction changed in the last run. */
  | { table: 'changes' | 'matches'; node: string }
  | { table: 'summary' | 'sql' };

interface ViewState {
  /** The selected nodes. The inspector shows a node that is selected alone. */
  selected: string[];
  /** The target whose branch is shown alone. */
  branch?: string;
  isInspectorFolded?: boolean;
  shown?: Shown;
  /** A node and field to bring into view and focus. It is a new object each time. */
  reveal?: { node: string; field?: string };
  /** Set while the Fix errors view takes the designer's place. */
  fixing?: { target: string; rule?: string };
}

export const useView = create<ViewState>()(() => ({ selected: [] }));

export const select = (...selected: string[]): void => useView.setState({ selected });

/** The node that the user is working at: the last selected, or else the end of the branch in focus. */
export const nodeAtHand = ({ selected, branch } = useView.getState()): string | undefined => selected.at(-1) ?? branch;

export const show = (shown: Shown): void => useView.setState({ shown });

export const reveal = (node: string, field?: string): void =>
  useView.setState({ selected: [node], reveal: { node, field }, fixing: undefined, isInspectorFolded: false });

export const mend = (target: string, rule?: string): void =>
  useView.setState({ fixing: { target, rule }, shown: { table: 'errors', target } });
