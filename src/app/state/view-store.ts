import { create } from 'zustand';

/** What the panel under the canvas shows. */
export type Shown =
  /** The rows that leave a node, as the flow stands. */
  | { table: 'rows'; node: string }
  /** A table of the last run. `rule` narrows E$ to one node's errors. */
  | { table: 'errors'; target: string; rule?: string }
  | { table: 'target'; target: string }
  | { table: 'summary' | 'sql' };

interface ViewState {
  /** The selected nodes. The inspector shows a node that is selected alone. */
  selected: string[];
  shown?: Shown;
  /** A node and field to bring into view and focus. It is a new object each time. */
  reveal?: { node: string; field?: string };
}

export const useView = create<ViewState>()(() => ({ selected: [] }));

export const select = (...selected: string[]): void => useView.setState({ selected });

export const show = (shown: Shown): void => useView.setState({ shown });

export const reveal = (node: string, field?: string): void =>
  useView.setState({ selected: [node], reveal: { node, field } });
