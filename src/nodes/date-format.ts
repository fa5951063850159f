import * as z from 'zod';
import { isDateIn } from '../expression/tree';
import { CONSTRAINT_FIELDS } from './constraint';
import { columnField, field } from './field';
import { defineKind, type NodeOf } from './kind';
import { simpleConstraint } from './simple-constraint';

const fields = {
  column: columnField('Its value must be a date.'),
  format: field(z.string(), {
    label: 'Format',
    help: 'YYYY is the year, MM the month and DD the day; HH24, MI and SS are the time.',
    editor: 'date-format',
    required: true,
    placeholder: 'YYYYMMDD',
  }),
  ...CONSTRAINT_FIELDS,
};

export const dateFormat = defineKind({
  kind: 'date-format',
  label: 'Date format',
  help: 'A value must be a day of the calendar, written exactly in one format.',
  icon: 'calendar',
  prefix: 'DATE',
  dimension: 'Validity',
  fields,
  summary: ({ column, format }) => (column ? `${column} as ${format || 'a date'}` : 'Date format'),
  ...simpleConstraint('format', (column, { format = '' }: NodeOf<typeof fields>) => ({
    expr: isDateIn(column, format),
    must: `be a real date written as ${format}`,
    fault: `is not a real ${format} date`,
  })),
});
