import * as z from 'zod';
import { locate } from '../errors/sluice-error';
import { type Column, findColumn } from '../expression/column';
import { areBackwards, isoDate } from '../expression/literals';
import { refuseSlips } from '../expression/slips';
import { amountOf, inRange } from '../expression/tree';
import { CONSTRAINT_FIELDS } from './constraint';
import { columnField, field, isEmptyValue } from './field';
import { defineKind, type NodeOf } from './kind';
import type { Rows } from './rows';
import { simpleConstraint } from './simple-constraint';

const bound = z.union([z.number(), z.string()]);
const fields = {
  column: columnField('Its value must be a number, or a date where the bounds are dates.'),
  min: field(bound, {
    label: 'At least',
    help: 'A number, a percentage as 50%, or a date as 2020-12-31.',
    editor: 'bound',
  }),
  max: field(bound, {
    label: 'At most',
    help: 'Both bounds are included, a day to its end. One is enough.',
    editor: 'bound',
  }),
  ...CONSTRAINT_FIELDS,
};
type Range = NodeOf<typeof fields>;

const boundsOf = ({ min, max }: Range): (string | number | undefined)[] =>
  [min, max].map((value) => (isEmptyValue(value) ? undefined : value));

function inWords(node: Range): string | undefined {
  const [min, max] = boundsOf(node);
  if (min === undefined) return max === undefined ? undefined : `at most ${max}`;
  return max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
}

const constraint = simpleConstraint('min', (column, node: Range) => {
  const [min, max] = boundsOf(node);
  return { expr: inRange(column, min, max), must: `be ${inWords(node)}` };
});

/** Whether one bound is a number and the other a date, and the column is of the lower one's type. */
async function isMaxOdd(node: Range, column: Column): Promise<boolean> {
  const [low, high] = boundsOf(node).map((value) =>
    amountOf(String(value)) ? 'number' : isoDate(String(value)) && 'date',
  );
  return !!low && low !== high && low === (await column.type()).kind;
}

/** Tries the upper bound first, so that its refusal is shown beside it. */
async function assertFitMax(node: Range, { columns }: Rows): Promise<void> {
  const [min, max] = boundsOf(node);
  const column = await locate({ field: 'column' }, () => findColumn(columns, node.column ?? ''));
  if (max === undefined) return;
  const low = (await isMaxOdd(node, column)) ? min : undefined;
  await locate({ field: 'max' }, () => refuseSlips(inRange(column.name, low, max), columns));
}

export const range = defineKind({
  kind: 'range',
  label: 'Range',
  help: 'A number or a date must lie between two bounds, both included.',
  icon: 'ruler',
  prefix: 'RANGE',
  dimension: 'Validity',
  fields,
  summary: (node) => (node.column ? `${node.column} ${inWords(node) ?? 'in a range'}` : 'Range'),

  problems(node) {
    if (!inWords(node))
      return [{ field: 'min', cause: 'It has no bounds.', remedy: 'Set a lowest or a highest value.' }];
    if (!areBackwards(String(node.min), String(node.max))) return [];
    return [
      {
        field: 'min',
        cause: `The lowest value, ${node.min}, is above the highest, ${node.max}.`,
        remedy: 'Swap them.',
      },
    ];
  },

  ...constraint,
  async check(node, rows, context) {
    await assertFitMax(node, rows);
    return constraint.check(node, rows, context);
  },
});
