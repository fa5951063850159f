import type { FlowNode } from '../../nodes/kind';
import { aboutKeys } from '../about';
import type { Statement } from './draft';

/** What an import calls a statement that is no quality entry. */
function keyOf({ keys = {}, relationship }: Statement): string {
  if (relationship) return `to ${[relationship.to].flat().join(', ')}`;
  const [key = ''] = Object.keys(keys.logicalTypeOptions ?? keys);
  return key === 'minimum' || key === 'maximum' ? 'bounds' : key;
}

/** A rule's statements with its owner, dimension and description. One that has no room for them gets an entry in words beside it. */
export function described(rule: FlowNode, statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) => {
    const { column, keys, quality } = statement;
    if (quality) return { ...statement, quality: { ...quality, ...aboutKeys(rule) } };
    const about = aboutKeys(rule, keyOf(statement));
    // A primary key is the table's, and is described once.
    if (!about || (keys?.primaryKeyPosition ?? 1) > 1) return statement;
    return [
      statement,
      { column: keys?.primaryKey ? undefined : column, quality: { name: rule.name, type: 'text', ...about } },
    ];
  });
}
