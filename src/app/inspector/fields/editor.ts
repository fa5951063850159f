import type { Problem } from '../../../errors/sluice-error';
import type { Field } from '../../../nodes/field';
import type { FlowNode } from '../../../nodes/kind';

/** What the editor of a field is given. */
export interface EditorProps<Value> {
  /** For its main control, which the label names. */
  id: string;
  node: FlowNode;
  /** The field's key in the flow file. */
  name: string;
  field: Field<Value>;
  value: Value | undefined;
  /** The columns that reach the node. */
  columns: readonly string[];
  problems: readonly Problem[];
  set: (value: Value | undefined) => void;
  /** As `set`, but a run of keystrokes is undone as one. */
  type: (value: Value | undefined) => void;
}
