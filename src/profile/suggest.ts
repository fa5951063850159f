import { counted } from '../errors/wording';
import { findColumn } from '../expression/column';
import { nameByColumn } from '../flow/naming';
import type { FlowNode } from '../nodes/kind';
import { stageAfter, tryRules } from '../run/effect';
import type { Evaluation } from '../run/evaluation';
import { profileColumns } from './columns';
import type { Link } from './relationships';
import type { Draft } from './rules/draft';
import { keyDrafts, type Neighbour } from './rules/keys';
import { listDrafts } from './rules/list';
import { dateDrafts, patternDrafts } from './rules/pattern';
import { rangeDrafts } from './rules/range';
import type { ColumnProfile, Suggestion } from './types';

const LONGEST_EXAMPLE = 40;

const draftsFor = (column: ColumnProfile, earlier: readonly Neighbour[]): Draft[] => [
  ...keyDrafts(column, earlier),
  ...[dateDrafts, patternDrafts, rangeDrafts, listDrafts].flatMap((drafts) => drafts(column)),
];

/** The engine's verdict on a draft. There is none where it refuses the rule, as it does for a column that has gone. */
async function tried(
  draft: Draft,
  column: string,
  after: FlowNode,
  evaluation: Evaluation,
): Promise<Suggestion | undefined> {
  const node = { name: nameByColumn({ name: '', ...draft.node }), ...draft.node };
  const [effect] = await tryRules([node], after, { limit: draft.node.column ? 1 : 0 }, evaluation);
  if (!effect || !('failed' in effect)) return undefined;
  const value = effect.values[0]?.cells[0];
  const example = value && `"${value.length > LONGEST_EXAMPLE ? `${value.slice(0, LONGEST_EXAMPLE)}…` : value}"`;
  const isFounded = effect.failed <= (draft.mostRejects ?? -1);
  return {
    node,
    column,
    words: draft.words,
    reason: draft.reason(effect.failed, example),
    rejects: effect.failed,
    isFounded,
  };
}

/** One suggestion of each kind, a well-founded one where there is any. Those come first. */
async function offered(
  drafts: Draft[],
  column: string,
  after: FlowNode,
  evaluation: Evaluation,
): Promise<Suggestion[]> {
  const byKind = new Map<string, Suggestion>();
  for (const draft of drafts) {
    if (byKind.get(draft.node.kind)?.isFounded) continue;
    const suggestion = await tried(draft, column, after, evaluation);
    if (suggestion) byKind.set(draft.node.kind, suggestion);
  }
  return [...byKind.values()].sort((a, b) => Number(b.isFounded) - Number(a.isFounded));
}

/** The well-founded rules for profiled columns, counted as if each followed `after`. */
export async function suggestRules(
  columns: readonly ColumnProfile[],
  after: FlowNode,
  evaluation: Evaluation,
): Promise<Suggestion[]> {
  const suggestions: Suggestion[] = [];
  for (const [i, column] of columns.entries()) {
    const drafts = draftsFor(column, columns.slice(0, i)).filter(({ mostRejects }) => mostRejects !== undefined);
    suggestions.push(...(await offered(drafts, column.name, after, evaluation)).filter(({ isFounded }) => isFounded));
  }
  return suggestions;
}

/** Every rule that suits one column of the rows that a rule after `after` would see. */
export async function rulesFor(name: string, after: FlowNode, evaluation: Evaluation): Promise<Suggestion[]> {
  const { job } = evaluation;
  const { rows } = await stageAfter(after, evaluation);
  const column = findColumn(rows.columns, name);
  const [profile] = await profileColumns({ ...rows, columns: [column] }, job);
  if (!profile) return [];
  return offered(
    draftsFor(profile, rows.columns.slice(0, rows.columns.indexOf(column))),
    column.name,
    after,
    evaluation,
  );
}

/** The foreign key that checks a relationship between two sources. */
export function foreignKeyFor(
  { relationship }: Link,
  child: FlowNode,
  parent: FlowNode,
  evaluation: Evaluation,
): Promise<Suggestion | undefined> {
  const [{ column }, key] = [relationship.child, relationship.parent.column];
  const draft: Draft = {
    node: { kind: 'foreign-key', columns: [column], references: { node: parent.name, columns: [key] } },
    words: `${column} is found in ${parent.name} (${key})`,
    reason: (rejects) =>
      rejects === 0 ? 'Every value is today' : `${counted(rejects, 'row has', 'rows have')} a value that is not there`,
    mostRejects: relationship.invalid,
  };
  return tried(draft, column, child, evaluation);
}
