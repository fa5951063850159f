import * as z from 'zod';

/** The inspector maps each of these keys to a component. */
export type EditorKey =
  | 'text'
  | 'toggle'
  | 'choice'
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
  | 'read-options'
  | 'column-types'
  | 'target-columns'
  | 'error-limit'
  | 'changes';

/** One key of a node. The flow file's schema, the inspector and the reference docs all come from this. */
export interface Field<Value = unknown> {
  schema: z.ZodType<Value>;
  label: string;
  help: string;
  /** Without one, another field's editor sets it. */
  editor?: EditorKey;
  /** Where the inspector shows it: first (the default), under "When a row fails", or folded away. */
  section?: 'failure' | 'more';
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
