import * as z from 'zod';
import { listed } from '../errors/wording';
import { isOneOf } from '../expression/tree';
import { CONSTRAINT_FIELDS } from './constraint';
import { columnField, field, toggleField } from './field';
import { defineKind, type NodeOf } from './kind';
import { simpleConstraint } from './simple-constraint';

const fields = {
  column: columnField('Its value must be in the list.'),
  values: field(z.array(z.union([z.string(), z.number(), z.boolean()])), {
    label: 'Allowed values',
    help: 'They are compared as text, exactly.',
    editor: 'values',
    required: true,
  }),
  ignoreCase: toggleField({ label: 'Ignore case', help: 'Whether "ab" is as good as "AB".' }),
  ...CONSTRAINT_FIELDS,
};
type OneOf = NodeOf<typeof fields>;

const textsOf = ({ values = [] }: OneOf): string[] => values.map(String);

export const oneOf = defineKind({
  kind: 'one-of',
  label: 'One of a list',
  help: 'A value must be one of those that you list.',
  icon: 'list',
  prefix: 'LIST',
  dimension: 'Validity',
  fields,
  summary: (node) =>
    node.column ? `${node.column} is ${listed(textsOf(node), 'or', 4) || 'in a list'}` : 'One of a list',
  ...simpleConstraint('values', (column, node: OneOf) => ({
    expr: isOneOf(column, textsOf(node), node.ignoreCase ?? false),
    must: `be ${listed(
      textsOf(node).map((value) => `"${value}"`),
      'or',
    )}`,
  })),
});
