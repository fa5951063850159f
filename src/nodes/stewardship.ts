// Whose a node's errors are, and what they are known by from run to run.
import * as z from 'zod';
import { DIMENSIONS } from './dimensions';
import { field } from './field';
import type { NodeOf } from './kind';

export const idField = field(z.string(), {
  label: 'Id',
  help: 'What earlier runs know it by, if not its name. A rename in the app sets it to the old name.',
  isIdentity: true,
});

/** The keys of every node that finds errors. */
export const STEWARD_FIELDS = {
  owner: field(z.string(), { label: 'Owner', help: 'Who answers for its errors.', editor: 'owner', section: 'about' }),
  dimension: field(z.string(), {
    label: 'Dimension',
    help: `What it measures, such as ${DIMENSIONS.join(', ')}. Without one, its kind says.`,
    editor: 'dimension',
    section: 'about',
  }),
  description: field(z.string(), { label: 'Description', help: 'Why it exists.', editor: 'text', section: 'about' }),
  id: idField,
};

export type Stewarded = NodeOf<typeof STEWARD_FIELDS>;

/** What earlier runs know a node by. */
export const idOf = ({ id, name }: Pick<Stewarded, 'id' | 'name'>): string => id ?? name;
