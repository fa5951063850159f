import type { Problem } from '../../errors/sluice-error';
import type { EditorKey, Field } from '../../nodes/field';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';

export interface ShownField {
  name: string;
  field: Field;
  editor: EditorKey;
  /** Every key that it sets. */
  keys: string[];
  problems: Problem[];
}

/** The fields that the inspector shows for a node, each with its problems. */
export function shownFields(node: FlowNode, nodeProblems: readonly Problem[]): ShownField[] {
  const { fields } = kindOf(node);
  return Object.entries(fields).flatMap(([name, field]) => {
    const { editor } = field;
    if (!editor) return [];
    const keys = Object.keys(fields).filter((key) => key === name || fields[key]?.setBy === name);
    const problems = nodeProblems.filter((problem) => keys.includes(problem.field ?? ''));
    const matters = field.applies?.(node) !== false || node[name] !== undefined || problems.length > 0;
    return matters ? [{ name, field, editor, keys, problems }] : [];
  });
}
