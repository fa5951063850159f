import * as z from 'zod';

/** The inspector maps each of these keys to a component. */
export type EditorKey =
  | 'text'
  | 'toggle'
  | 'choice'
  | 'severity'
  | 'column'
  | 'columns'
  | 'new-column'
  | 'values'
  | 'bound'
  | 'pattern'
  | 'date-format'
  | 'message'
  | 'condition'
  | 'sql'
  | 'reference'
  | 'file'
  | 'source-table'
  | 'target-table'
  | 'load-mode'
  | 'read-options'
  | 'column-types'
  | 'target-columns'
  | 'line-up'
  | 'bring'
  | 'compare'
  | 'typed-rows'
  | 'service'
  | 'verifier'
  | 'service-inputs'
  | 'service-parameters'
  | 'service-outputs'
  | 'categories'
  | 'call'
  | 'changes'
  | 'ticked-columns'
  | 'threshold'
  | 'survival'
  | 'decisions'
  | 'owner'
  | 'dimension'
  | 'error-limit';

/** One key of a node. The flow file's schema, the inspector and the reference docs all come from this. */
export interface Field<Value = unknown> {
  schema: z.ZodType<Value>;
  label: string;
  help: string;
  /** Without one, the inspector gives it no place of its own. */
  editor?: EditorKey;
  /** For SQL that is a condition on one row, and so can be built without SQL: how it is read back, up to its words. */
  lead?: string;
  /** The field whose editor sets this one too. */
  setBy?: string;
  /** Where the inspector shows it: first (the default), with a target's controls, with what a failure does, with whose it is, or folded away. */
  section?: 'controls' | 'failure' | 'about' | 'more';
  /** Whether it matters, given the node's other keys. The inspector leaves out an unset field that does not. */
  applies?: (node: Record<string, unknown>) => boolean;
  /** How it names incoming columns, where no editor says so: as a list, as `${name}` in any of its texts, in each item's `row`, in pairs of rows, as its keys, or beside those of the node that it looks in. */
  names?: 'columns' | 'templates' | 'rows' | 'pairs' | 'keys' | 'brought' | 'compared';
  /** It quotes values from the data, which a user may not want in a saved flow. */
  holdsData?: boolean;
  /** It stands for this one node elsewhere, so a copy beside the original starts without it. */
  isIdentity?: boolean;
  /** A draft may leave it empty; a run may not. */
  required?: boolean;
  /** What a missing key means. */
  default?: Value;
  choices?: readonly { value: Value; label: string }[];
  placeholder?: string;
}

export type Fields = Record<string, Field>;

export type ValuesOf<F extends Fields> = { [Key in keyof F]?: z.infer<F[Key]['schema']> };

type Description<Value> = Omit<Field<Value>, 'schema'>;

export const field = <Value>(schema: z.ZodType<Value>, description: Description<NoInfer<Value>>): Field<Value> => ({
  schema,
  ...description,
});

export const toggleField = (description: Description<boolean>): Field<boolean> =>
  field(z.boolean(), { editor: 'toggle', default: false, ...description });

/** The first choice is the default. */
export function choiceField<Value extends string>(
  labels: Record<Value, string>,
  description: Description<NoInfer<Value>>,
): Field<Value> {
  const values = Object.keys(labels) as Value[];
  const choices = values.map((value) => ({ value, label: labels[value] }));
  return field(z.enum(values), { editor: 'choice', choices, default: values[0], ...description });
}

export const columnField = (help: string): Field<string> =>
  field(z.string(), { label: 'Column', help, editor: 'column', required: true });

export const columnsField = (help: string): Field<string[]> =>
  field(z.array(z.string()), { label: 'Columns', help, editor: 'columns', required: true });

export const isEmptyValue = (value: unknown): boolean =>
  value === undefined || (typeof value === 'string' ? value.trim() === '' : Array.isArray(value) && value.length === 0);
