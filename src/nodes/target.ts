import * as z from 'zod';
import type { Problem } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { choiceField, field, toggleField } from './field';
import { connectionField, connectionProblem } from './in-database';
import { defineKind, type NodeOf } from './kind';
import { idField } from './stewardship';

const LIMIT = 'a whole number, or a percentage such as "5%"';

const remark = z.strictObject({
  error: z.string(),
  comment: z.string().optional(),
  closedAfter: z.int().optional(),
  by: z.string().optional(),
  at: z.string().optional(),
});

export type Remark = z.infer<typeof remark>;

const fields = {
  connection: connectionField,
  table: field(z.string(), {
    label: 'Table',
    help: 'With a `connection`: the table to load, which is made if it is not there. `mode` must then be stated.',
    editor: 'target-table',
  }),
  mode: choiceField(
    { replace: 'Replace', append: 'Append', incremental: 'Incremental' },
    {
      label: 'Load',
      help: 'Replace starts afresh. Append adds rows. Incremental changes rows by their key, and adds the rest.',
      editor: 'load-mode',
    },
  ),
  updateKey: field(z.array(z.string()), {
    label: 'Update key',
    help: "What tells rows apart, for an incremental load and for recycling. Without one, the path's primary key.",
    editor: 'columns',
    applies: ({ mode, recycleErrors }) => mode === 'incremental' || recycleErrors === true,
  }),
  maxErrors: field(z.union([z.int(LIMIT).min(0, LIMIT), z.string().regex(/^\d+(\.\d+)?\s*%$|^\d+$/, LIMIT)], LIMIT), {
    label: 'Error limit',
    help: 'A number of errors, or a percentage of the rows. Past it, no target changes. Warnings do not count.',
    editor: 'error-limit',
    placeholder: 'No limit',
  }),
  recycleErrors: toggleField({
    label: 'Recycle errors',
    help: 'Try the rows in the error table again, after those of the source. For append and incremental loads.',
    applies: ({ mode = 'replace' }) => mode !== 'replace',
  }),
  flowControl: toggleField({
    label: 'Flow control',
    help: 'Check rows before they are loaded. Rejected rows stay out.',
    section: 'controls',
    default: true,
  }),
  staticControl: toggleField({
    label: 'Static control',
    help: 'Check the whole target after the load. Failing rows are listed, and stay.',
    section: 'controls',
  }),
  columns: field(z.array(z.strictObject({ name: z.string(), from: z.string().optional() })), {
    label: 'Layout',
    help: 'Picks, orders and renames the columns to load. One whose `from` is `""` is left empty. Without it, all are loaded.',
    editor: 'target-columns',
    section: 'more',
  }),
  allowEmpty: toggleField({
    label: 'Allow an empty source',
    help: 'Otherwise a source with no rows stops a run that would replace the rows of this target.',
    section: 'more',
    applies: ({ mode = 'replace' }) => mode === 'replace',
  }),
  allowNewColumns: toggleField({
    label: 'Allow new columns',
    help: 'Adds a column that the earlier rows lack, and leaves it empty in those. Otherwise such a run is refused.',
    section: 'more',
    applies: ({ mode = 'replace', connection }) => mode !== 'replace' && connection === undefined,
  }),
  errorTable: toggleField({
    label: 'Error tables in the database',
    help: 'Also writes E$ and SNP_CHECK_TAB beside the table.',
    section: 'more',
    default: true,
    applies: ({ connection }) => connection !== undefined,
  }),
  remarks: field(z.array(remark), {
    label: 'Remarks',
    help: 'Each is about the `error` with that ODI_PK: a `comment`, or in `closedAfter` the number of a run, which closes it unless a later one finds it again. `by` and `at` say who made it, and when.',
    holdsData: true,
    isIdentity: true,
  }),
  goal: field(z.number().min(0).max(100), {
    label: 'Goal',
    help: 'The percentage of rows that should pass, which the scorecard shows.',
  }),
  id: idField,
};

export type TargetNode = NodeOf<typeof fields>;

export const keepsRows = ({ mode = 'replace' }: TargetNode): boolean => mode !== 'replace';

export const errorTableName = (target: string): string => `E$_${target}`;

export const statusTableName = (target: string): string => `STATUS_${target}`;

/** The flow's name for one of a target's columns. */
export const flowNameOf = ({ columns }: TargetNode, name: string): string =>
  columns?.find((column) => sameName(column.name, name))?.from ?? name;

/** The name under which a target loads one of the flow's columns, if it does. */
export const targetNameOf = ({ columns }: TargetNode, name: string): string | undefined =>
  columns ? columns.find((column) => sameName(column.from ?? column.name, name))?.name : name;

function tableProblem({ connection, table, mode }: TargetNode): Problem | undefined {
  if ((connection ?? table) === undefined) return undefined;
  const unnamed = connectionProblem(connection);
  if (unnamed) return unnamed;
  if (!table?.trim()) return { field: 'table', cause: 'It names no table.', remedy: 'Set "table".' };
  if (mode) return undefined;
  return {
    field: 'mode',
    cause: `It does not say how ${table} is to be loaded.`,
    remedy: 'Set its load (mode) to append, incremental, or replace, which deletes the rows that are there.',
  };
}

export const target = defineKind({
  kind: 'target',
  role: 'target',
  group: 'Data',
  label: 'Target',
  help: 'The table of the rows that passed. Its error table, E$, holds the errors of the path that leads to it.',
  icon: 'table',
  prefix: 'TARGET',
  dimension: 'Uniqueness',
  fields,
  summary: ({ name }) => name,
  outputs: ({ name }) => [name, errorTableName(name), statusTableName(name)],

  problems(node) {
    const [{ mode = 'replace', recycleErrors, columns }, ofTable] = [node, tableProblem(node)];
    if (ofTable) return [ofTable];
    if (recycleErrors && mode === 'replace') {
      const cause = 'It recycles errors, but replaces its rows on every run.';
      return [{ field: 'recycleErrors', cause, remedy: 'Load by append or incremental, or switch recycling off.' }];
    }
    if (columns?.length === 0)
      return [{ field: 'columns', cause: 'It loads no column.', remedy: 'Pick at least one.' }];
    const bad = columns?.find(
      ({ name }, i) => !name.trim() || columns.findIndex((other) => sameName(other.name, name)) < i,
    );
    if (!bad) return [];
    const cause = bad.name.trim() ? `Two of its columns are named "${bad.name}".` : 'One of its columns has no name.';
    return [{ field: 'columns', cause, remedy: 'Give each a name of its own.' }];
  },
});
