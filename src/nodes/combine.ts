import * as z from 'zod';
import { counted } from '../errors/wording';
import { field } from './field';
import { defineKind, inputNames, type NodeOf } from './kind';

const fields = {
  renames: field(z.array(z.strictObject({ from: z.string(), column: z.string(), to: z.string() })), {
    label: 'Columns',
    help: 'Each gives a `column` of the input `from` the name `to`. Columns then match by name.',
    editor: 'line-up',
  }),
};

export type CombineNode = NodeOf<typeof fields>;

export const combine = defineKind({
  kind: 'combine',
  role: 'step',
  group: 'Shaping',
  label: 'Combine',
  help: 'Gives the rows of several tables one after the other; its `from` is a list. A column that one lacks is empty there.',
  icon: 'combine',
  prefix: 'ALL',
  fields,
  summary: (node) => `Combine ${counted(inputNames(node).length, 'table')}`,
  gathers: ({ renames = [] }, input) =>
    renames.filter(({ from }) => from === input).map(({ column, to }) => [column, to.trim()]),

  problems(node) {
    const inputs = inputNames(node);
    const twice = inputs.find((name, i) => inputs.indexOf(name) < i);
    if (twice) return [{ field: 'from', cause: `It takes the rows of ${twice} twice.`, remedy: 'Remove one.' }];
    const stray = node.renames?.find(({ from, to }) => !inputs.includes(from) || !to.trim());
    if (!stray) return [];
    const cause = stray.to.trim()
      ? `It renames a column of ${stray.from}, which is none of its inputs.`
      : `The new name of "${stray.column}" is empty.`;
    return [{ field: 'renames', cause, remedy: 'Mend that rename, or remove it.' }];
  },

  apply: async (_, rows) => ({ rows }),
});
