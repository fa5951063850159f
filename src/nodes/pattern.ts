import * as z from 'zod';
import { patternInWords } from '../expression/pattern-words';
import { matchesPattern } from '../expression/tree';
import { inWords, plainText } from '../expression/words';
import { CONSTRAINT_FIELDS } from './constraint';
import { columnField, field } from './field';
import { defineKind, type NodeOf } from './kind';
import { simpleConstraint } from './simple-constraint';

const fields = {
  column: columnField('Its whole value must match.'),
  pattern: field(z.string(), {
    label: 'Pattern',
    help: 'A regular expression: \\d is a digit, \\w a letter or digit, and {5} repeats five times.',
    editor: 'pattern',
    required: true,
    placeholder: '\\d{5}',
  }),
  ...CONSTRAINT_FIELDS,
};

function summary({ column, pattern = '' }: NodeOf<typeof fields>): string {
  if (!column) return 'Pattern';
  const words = patternInWords(pattern) && plainText(inWords(matchesPattern(column, pattern)));
  return words ?? `${column} like ${pattern || 'a pattern'}`;
}

export const pattern = defineKind({
  kind: 'pattern',
  label: 'Pattern',
  help: 'A value must have a certain shape, such as five digits.',
  icon: 'regex',
  prefix: 'PATTERN',
  dimension: 'Validity',
  fields,
  summary,
  ...simpleConstraint('pattern', (column, node: NodeOf<typeof fields>) => ({
    expr: matchesPattern(column, node.pattern ?? ''),
    must: patternInWords(node.pattern ?? '')?.join(' ') ?? `match the pattern ${node.pattern}`,
  })),
});
