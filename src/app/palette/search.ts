import { isMatch } from '../../errors/wording';
import type { NodeKind } from '../../nodes/kind';
import { KINDS } from '../../nodes/registry';

/** The kinds that have every word in their name or, if there are none, in their help. */
export function kindsMatching(query: string): NodeKind[] {
  const having = (textOf: (kind: NodeKind) => string): NodeKind[] =>
    KINDS.filter((kind) => isMatch(textOf(kind), query));
  const named = having(({ label, kind, prefix }) => `${label} ${kind} ${prefix}`);
  return named.length > 0 ? named : having(({ label, group, help }) => `${label} ${group} ${help}`);
}
