import { unlessRefused } from '../errors/sluice-error';
import { sql } from '../database/sql';
import { counted, shortened } from '../errors/wording';
import { findColumn, sameName } from '../expression/column';
import { nameByColumn } from '../flow/naming';
import { cellsOf } from '../nodes/keys';
import type { FlowNode } from '../nodes/kind';
import { ruleEffect, stageAfter } from '../run/effect';
import type { Evaluation } from '../run/evaluation';
import type { Stage } from '../run/stage';
import { profileColumns } from './columns';
import { harmlessAmong } from './harmless';
import type { Link } from './relationships';
import { ALL_PASS, type Draft } from './rules/draft';
import { keyDrafts, type Neighbour } from './rules/keys';
import { listDrafts } from './rules/list';
import { dateDrafts, patternDrafts } from './rules/pattern';
import { rangeDrafts } from './rules/range';
import type { ColumnProfile, Suggestion } from './types';

const LONGEST_EXAMPLE = 40;
const COLUMNS_AT_ONCE = 20;

const draftsFor = (column: ColumnProfile, earlier: readonly Neighbour[]): Draft[] => [
  ...keyDrafts(column, earlier),
  ...[dateDrafts, patternDrafts, rangeDrafts, listDrafts].flatMap((drafts) => drafts(column)),
];

/** The rows that rules are counted on. */
interface Trial {
  stage: Stage;
  evaluation: Evaluation;
  /** Drafts that are known to reject no row. */
  harmless?: ReadonlySet<Draft>;
}

const nodeOf = ({ node }: Draft): FlowNode => ({ name: nameByColumn({ name: '', ...node }), ...node });

/** The engine's verdict on a draft. There is none where it refuses the rule, as it does for a column that has gone. */
async function tried(
  draft: Draft,
  column: string,
  { stage, evaluation, harmless }: Trial,
): Promise<Suggestion | undefined> {
  const node = nodeOf(draft);
  const effect = harmless?.has(draft)
    ? { failed: 0, values: [] }
    : await ruleEffect(node, stage, { limit: draft.node.column ? 1 : 0 }, evaluation).catch(unlessRefused);
  if (!effect) return undefined;
  const [rejects, value] = [effect.failed, effect.values[0]?.cells[0]];
  const example = value && `"${shortened(value, LONGEST_EXAMPLE)}"`;
  const isFounded = rejects <= (draft.mostRejects ?? -1);
  return { node, column, words: draft.words, reason: draft.reason(rejects, example), rejects, isFounded };
}

/** One suggestion of each kind, a well-founded one where there is any. Those come first. */
async function offered(drafts: Draft[], column: string, trial: Trial): Promise<Suggestion[]> {
  const byKind = new Map<string, Suggestion>();
  for (const draft of drafts) {
    if ([draft.node.kind, draft.standsInFor ?? ''].some((kind) => byKind.get(kind)?.isFounded)) continue;
    const suggestion = await tried(draft, column, trial);
    if (suggestion) byKind.set(draft.node.kind, suggestion);
  }
  return [...byKind.values()].sort((a, b) => Number(b.isFounded) - Number(a.isFounded));
}

/** Each query pays for all the columns of its table, so a wide table's rules are counted on a copy of a few. */
async function narrowed({ stage, evaluation }: Trial, wanted: readonly ColumnProfile[]): Promise<Trial> {
  const columns = stage.rows.columns.filter(({ name }) => wanted.some((column) => sameName(column.name, name)));
  if (stage.rows.columns.length <= 4 * COLUMNS_AT_ONCE || columns.length === 0) return { stage, evaluation };
  const copy = await evaluation.job.table(sql`SELECT k, n, ${sql.join(cellsOf(columns))} FROM (${stage.rows.query})`);
  return { evaluation, stage: { ...stage, rows: { ...stage.rows, columns, query: sql`SELECT * FROM ${copy}` } } };
}

/** The well-founded rules for profiled columns, counted as if each followed `after`. */
export async function suggestRules(
  columns: readonly ColumnProfile[],
  after: FlowNode,
  evaluation: Evaluation,
): Promise<Suggestion[]> {
  const whole = { stage: await stageAfter(after, evaluation), evaluation };
  const suggestions: Suggestion[] = [];
  const drafts = columns.map((column, i) =>
    draftsFor(column, columns.slice(0, i)).filter(({ mostRejects }) => mostRejects !== undefined),
  );
  const candidates = columns.flatMap(({ name }, i) =>
    (drafts[i] ?? []).map((draft) => ({ draft, node: nodeOf(draft), column: name })),
  );
  const harmless = new Set([...(await harmlessAmong(candidates, whole.stage, evaluation))].map(({ draft }) => draft));
  let trial = whole;
  for (const [i, { name }] of columns.entries()) {
    evaluation.job.advance(i / columns.length);
    if (i % COLUMNS_AT_ONCE === 0) trial = await narrowed(whole, columns.slice(i, i + COLUMNS_AT_ONCE));
    suggestions.push(
      ...(await offered(drafts[i] ?? [], name, { ...trial, harmless })).filter(({ isFounded }) => isFounded),
    );
  }
  return suggestions;
}

/** Every rule that suits one column of the rows that a rule after `after` would see. */
export async function rulesFor(name: string, after: FlowNode, evaluation: Evaluation): Promise<Suggestion[]> {
  const stage = await stageAfter(after, evaluation);
  const { columns } = stage.rows;
  const column = findColumn(columns, name);
  const [profile] = await profileColumns({ ...stage.rows, columns: [column] }, evaluation.job);
  if (!profile) return [];
  return offered(draftsFor(profile, columns.slice(0, columns.indexOf(column))), column.name, { stage, evaluation });
}

/** The foreign key that checks a relationship between two sources. */
export async function foreignKeyFor(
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
      rejects === 0 ? ALL_PASS : `${counted(rejects, 'row has', 'rows have')} a value that is not there`,
    mostRejects: relationship.invalid,
  };
  return tried(draft, column, { stage: await stageAfter(child, evaluation), evaluation });
}
