import { choice, defineBuiltIn } from '../define';

export const DATE = defineBuiltIn({
  subject: 'date',
  label: 'Date',
  description: 'Reads the spellings of a date that conditions know, and writes them in one format.',
  mended: 'It was rewritten in the chosen format.',
  invalid: 'It is not a day of the calendar.',
  parameters: [
    {
      name: 'format',
      description: 'The format to write, such as DD/MM/YYYY. Without one it is YYYY-MM-DD, and any time is kept.',
    },
    choice('order', 'The order of day, month and year in the likes of 03/04/24.', ['', 'dmy', 'mdy', 'ymd']),
  ],
  tags: [
    { name: 'TIME_DROPPED', category: 'CLEANSED', description: 'The chosen format has no place for its time.' },
    {
      name: 'AMBIGUOUS_DATE',
      category: 'INVALID',
      description: 'Its day, month and year could be in more than one order; the parameter order settles that.',
    },
  ],
  finder: async (parameters) => (await import('../cleansers/date')).dateFinder(parameters),
});

export const NUMBER = defineBuiltIn({
  subject: 'number',
  label: 'Number',
  description: 'Reads a number as conditions do, and writes it with no grouping and no exponent. Nothing is rounded.',
  mended: 'It was rewritten as a plain number.',
  invalid: 'It is not a number.',
  longest: 2500,
  parameters: [
    choice('decimal_mark', 'The decimal mark that the values have.', ['', '.', ',']),
    choice('output_mark', 'The decimal mark to write.', ['.', ',']),
  ],
  tags: [
    {
      name: 'AMBIGUOUS_NUMBER',
      category: 'INVALID',
      description: 'As in 1,234 or 1.234, the mark could start decimals or group thousands; decimal_mark settles that.',
    },
  ],
  load: async (parameters) => (await import('../cleansers/number')).numberMender(parameters),
});

export const TEXT = defineBuiltIn({
  subject: 'text',
  label: 'Text',
  description: 'Trims text, makes one plain space of each run of spaces and tabs, and sets its case. Lines stay lines.',
  mended: 'Spaces or capitals were mended.',
  longest: Infinity,
  parameters: [choice('case', 'With title, each word starts with a capital.', ['keep', 'upper', 'lower', 'title'])],
  load: async (parameters) => (await import('../cleansers/text')).textMender(parameters),
});
