import * as z from 'zod';
import { locate } from '../errors/sluice-error';
import { findColumn } from '../expression/column';
import { parseExpression } from '../expression/parse';
import { inWords, plainText, requirement } from '../expression/words';
import { asTitle, conditionCheck, CONSTRAINT_FIELDS, oneLine } from './constraint';
import { choiceField, field, isEmptyValue } from './field';
import { defineKind, type NodeOf } from './kind';

const fields = {
  where: field(z.string(), {
    label: 'Condition',
    help: 'A row fails where this is false.',
    editor: 'condition',
    placeholder: 'HEIGHT <= 200',
  }),
  rejectWhere: field(z.string(), {
    label: 'Reject when',
    help: 'Instead of `where`: a row fails where this is true.',
    setBy: 'where',
  }),
  ...CONSTRAINT_FIELDS,
  unknown: choiceField(
    { pass: 'Pass', reject: 'Reject' },
    { label: 'When a value is empty', help: 'What becomes of a row whose result is unknown.', section: 'failure' },
  ),
  column: field(z.string(), {
    label: 'Column to blame',
    help: 'The cell that its errors mark, and that Fix errors offers. Without one, every cell that it reads.',
    editor: 'column',
    section: 'more',
  }),
};

export function written({ where, rejectWhere }: NodeOf<typeof fields>): {
  key: string;
  text: string;
  rejects: boolean;
} {
  const rejects = isEmptyValue(where) && rejectWhere !== undefined;
  return { key: rejects ? 'rejectWhere' : 'where', text: (rejects ? rejectWhere : where) ?? '', rejects };
}

export const condition = defineKind({
  kind: 'condition',
  role: 'constraint',
  group: 'Constraints',
  label: 'SQL condition',
  help: "Any test of a row's values, written as one SQL expression.",
  icon: 'code',
  prefix: 'CHECK',
  dimension: 'Consistency',
  fields,

  summary(node) {
    if (node.description?.trim()) return oneLine(node.description);
    const { text, rejects } = written(node);
    return isEmptyValue(text) ? 'SQL condition' : `${rejects ? 'Reject ' : ''}${asTitle(text)}`;
  },

  problems(node) {
    const { key, text } = written(node);
    if (isEmptyValue(text))
      return [{ field: key, cause: 'It has no condition.', remedy: 'Type one, such as HEIGHT <= 200.' }];
    if (isEmptyValue(node.where) || isEmptyValue(node.rejectWhere)) return [];
    return [{ field: key, cause: 'It has both "where" and "rejectWhere".', remedy: 'Keep one of them.' }];
  },

  async condition(node) {
    const { text, rejects } = written(node);
    return { expr: await parseExpression(text), rejects };
  },

  async check(node, rows, { job }) {
    const { key, text, rejects } = written(node);
    const check = await locate({ field: key }, async () => {
      const expr = await parseExpression(text);
      const words = plainText(inWords(expr)) ?? oneLine(text);
      const must = rejects
        ? `A row must not be one where ${words}`
        : (requirement(expr) ?? `A row must be one where ${words}`);
      return conditionCheck({ expr, requirement: must, rejects, rejectsUnknown: node.unknown === 'reject' }, rows, job);
    });
    if (isEmptyValue(node.column)) return check;
    const columns = [await locate({ field: 'column' }, () => findColumn(rows.columns, node.column ?? ''))];
    return { ...check, tests: check.tests.map((test) => ({ ...test, columns })) };
  },
});
