import type { NodeKind } from '../../nodes/kind';
import { KINDS } from '../../nodes/registry';

/** The kinds that have every word in their name or, if there are none, in their help. */
export function kindsMatching(query: string): NodeKind[] {
  const words = query.toLowerCase().split(/\s+/);
  const having = (textOf: (kind: NodeKind) => string): NodeKind[] =>
    KINDS.filter((kind) => words.every((word) => textOf(kind).toLowerCase().includes(word)));
  const named = having(({ label, kind, prefix }) => `${label} ${kind} ${prefix}`);
  return named.length > 0 ? named : having(({ label, group, help }) => `${label} ${group} ${help}`);
}
