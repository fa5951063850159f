import * as z from 'zod';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { choiceField, field } from '../field';
import { cellText } from '../holding';
import { defineKind, type NodeOf } from '../kind';
import { STEWARD_FIELDS } from '../stewardship';
import { THRESHOLDS, USUAL_THRESHOLD, VERY_LIKELY } from './levels';

/** Each column is compared with each other, for values that changed places. */
const MOST_COLUMNS = 20;
const USUAL_GROUP_COLUMN = 'MATCH_GROUP';

const row = z
  .record(z.string(), cellText)
  .refine((cells) => Object.keys(cells).length > 0, 'at least one column and its value');
const rowPair = z.tuple([row, row]);
export type RowPair = z.infer<typeof rowPair>;

export const SURVIVALS = ['commonest', 'longest', 'first', 'last', 'highest', 'lowest'] as const;
export type Survival = (typeof SURVIVALS)[number];

const fields = {
  columns: field(z.array(z.string()), {
    label: 'Columns to compare',
    help: 'Those that describe the thing, such as a name, a street and a town. Leave out ids.',
    editor: 'ticked-columns',
    names: 'columns',
    required: true,
  }),
  action: choiceField(
    { mark: 'Mark', reject: 'Reject', merge: 'Merge' },
    {
      label: 'With duplicates',
      help: 'Mark lets every row go on. Reject and Merge keep one row of a group, but only where it is very likely or confirmed.',
    },
  ),
  threshold: field(z.number().min(THRESHOLDS[0]).max(VERY_LIKELY), {
    label: 'How sure',
    help: 'The score from which two rows are grouped. It never changes what is rejected or merged.',
    editor: 'threshold',
    section: 'failure',
    default: USUAL_THRESHOLD,
  }),
  survive: field(z.record(z.string(), z.enum(SURVIVALS)), {
    label: 'Surviving values',
    help: `For a column of a merge: ${listed(
      SURVIVALS.map((rule) => `\`${rule}\``),
      'or',
    )}. Without one, the survivor's value, or else the first.`,
    editor: 'survival',
    names: 'keys',
    section: 'more',
    applies: ({ action }) => action === 'merge',
  }),
  same: field(z.array(rowPair), {
    label: 'Decisions',
    help: 'Pairs of rows that are one thing, whatever their score. Each row is given by some of its values.',
    editor: 'decisions',
    names: 'pairs',
    section: 'failure',
    holdsData: true,
  }),
  different: field(z.array(rowPair), {
    label: 'Decided to be different',
    help: 'Pairs of rows that are never in one group. It beats `same`.',
    setBy: 'same',
    names: 'pairs',
    holdsData: true,
  }),
  groupColumn: field(z.string(), {
    label: 'Group column',
    help: "It gets the number of a row's group, and is empty for a row that has no duplicate.",
    editor: 'new-column',
    section: 'more',
    default: USUAL_GROUP_COLUMN,
  }),
  ...STEWARD_FIELDS,
};

export type MatchNode = NodeOf<typeof fields>;

export const groupColumnOf = ({ groupColumn }: MatchNode): string => groupColumn?.trim() || USUAL_GROUP_COLUMN;

export const matchesName = (node: string): string => `MATCHES_${node}`;

export const match = defineKind({
  kind: 'match',
  role: 'step',
  group: 'Shaping',
  label: 'Find duplicates',
  help: 'Finds the rows that describe the same thing, however they are spelled, and marks, rejects or merges them.',
  icon: 'duplicates',
  prefix: 'DUPLICATES',
  dimension: 'Uniqueness',
  fields,
  summary: ({ columns = [], action = 'mark' }) =>
    columns.length > 0
      ? `${fields.action.choices?.find(({ value }) => value === action)?.label} duplicates by ${listed(columns, 'and', 3)}`
      : 'Find duplicates',
  outputs: ({ name }) => [matchesName(name)],
  writes: (node) => [groupColumnOf(node)],
  meetsTarget: true,
  whyNotPortable: 'it learns from the rows how to weigh them',

  problems(node) {
    const { columns = [] } = node;
    if (columns.length > MOST_COLUMNS) {
      const cause = `It compares ${columns.length} columns, and the most is ${MOST_COLUMNS}.`;
      return [{ field: 'columns', cause, remedy: 'Keep those that tell things apart best.' }];
    }
    if (!columns.some((name) => sameName(name, groupColumnOf(node)))) return [];
    const cause = `It would overwrite ${groupColumnOf(node)}, which it compares.`;
    return [{ field: 'groupColumn', cause, remedy: 'Give the group column another name.' }];
  },

  apply: async (node, rows, context, setting) => (await import('./step')).applyMatch(node, rows, context, setting),
});
