import { sql } from '../database/sql';
import { unlessRefused } from '../errors/sluice-error';
import { counted } from '../errors/wording';
import { findColumn, sameName } from '../expression/column';
import { nameByColumn } from '../flow/naming';
import { cellsOf } from '../nodes/keys';
import type { FlowNode } from '../nodes/kind';
import type { Evaluation } from '../run/evaluation/evaluation';
import type { Stage } from '../run/evaluation/stage';
import { MOST_TALLIES, talliesOf } from '../run/fixing/look-alikes';
import { ruleEffect, stageAfter } from '../run/inspection/effect';
import { arithmeticDrafts } from './across/arithmetic';
import { dateOrderDrafts } from './across/date-order';
import { dependencyDrafts } from './across/dependencies';
import { hasSharedGaps } from './across/gaps';
import { profileColumns } from './columns';
import { harmlessAmong } from './harmless';
import type { KeyLink } from './relationships';
import { ALL_PASS, type RuleDraft, quoted } from './rules/draft';
import { encodingDrafts, lookAlikeDrafts, placeholderDrafts, unitDrafts } from './rules/flaws';
import { keyDrafts, type Neighbour } from './rules/keys';
import { listDrafts } from './rules/list';
import { sparingMeant } from './rules/meant';
import { dateDrafts, patternDrafts, wordingDrafts } from './rules/pattern';
import { rangeDrafts } from './rules/range';
import { type SampledColumn, sampleOf } from './sample';
import type { ColumnProfile, Suggestion, Tally } from './types';

const COLUMNS_AT_ONCE = 20;
/** Each rule across rows or columns costs a pass over the whole table. */
const MOST_ACROSS = 40;
const MOST_REJECTED = 0.2;

function draftsFor(column: ColumnProfile, earlier: readonly Neighbour[], tallies: readonly Tally[]): RuleDraft[] {
  const formats = [dateDrafts, patternDrafts, wordingDrafts, rangeDrafts].flatMap((drafts) => drafts(column, tallies));
  const others = [listDrafts, placeholderDrafts, encodingDrafts, lookAlikeDrafts].flatMap((drafts) =>
    drafts(column, tallies),
  );
  return [
    ...keyDrafts(column, earlier),
    ...sparingMeant([...formats, ...unitDrafts(column, tallies)], column),
    ...others,
  ];
}

/** A slip is rare, and so missing from a sample. Text that repeats is therefore counted in all the rows. */
async function valuesOf(
  { profile, column, isWhole, tallies }: SampledColumn,
  { stage, evaluation }: Trial,
): Promise<Tally[]> {
  const { type, distinct, commonest, repeated, filled } = profile;
  if (isWhole) return tallies;
  if (distinct <= commonest.length) return commonest;
  const repeats = type.kind === 'text' && distinct <= MOST_TALLIES && repeated.rows > filled / 2;
  return repeats ? talliesOf(column, stage.rows.query, evaluation.job) : tallies;
}

/** The rows that rules are counted on. */
interface Trial {
  stage: Stage;
  evaluation: Evaluation;
  /** Drafts that are known to reject no row. */
  harmless?: ReadonlySet<RuleDraft>;
}

function nodeOf(draft: RuleDraft): FlowNode {
  // Other kinds put themselves in words. A condition would go by its SQL.
  const node = draft.node.kind === 'condition' ? { ...draft.node, description: draft.words } : draft.node;
  const { message, ...plain }: RuleDraft['node'] = node;
  // In a message, a column's name that holds "${" would be read as a placeholder.
  return { name: nameByColumn({ name: '', ...node }), ...(String(message).includes('${') ? plain : node) };
}

/** The engine's verdict on a draft. There is none where it refuses the rule, as it does for a column that has gone. */
async function tried(
  draft: RuleDraft,
  column: string,
  { stage, evaluation, harmless }: Trial,
): Promise<Suggestion | undefined> {
  const node = nodeOf(draft);
  const effect = harmless?.has(draft)
    ? { failed: 0, values: [] }
    : await ruleEffect(node, stage, { limit: draft.node.column ? 1 : 0, isOneOff: true }, evaluation).catch(
        unlessRefused,
      );
  if (!effect) return undefined;
  const [rejects, value] = [effect.failed, effect.values[0]?.cells[0]];
  const example = value && quoted(value);
  const isFounded = rejects <= (draft.mostRejects ?? -1);
  const evidence = (draft.trust * rejects) / (rejects + 1);
  // A rule that would keep much of the table out is better begun as a warning.
  const rule =
    isFounded && rejects > Math.max(MOST_REJECTED * stage.rows.count, 20) ? { ...node, severity: 'warn' } : node;
  return {
    node: rule,
    column,
    words: draft.words,
    reason: draft.reason(rejects, example),
    rejects,
    isFounded,
    evidence,
  };
}

/** One suggestion of each topic, a well-founded one where there is any. Those come first. */
async function offered(drafts: RuleDraft[], column: string, trial: Trial): Promise<Suggestion[]> {
  const byTopic = new Map<string, Suggestion>();
  for (const draft of drafts) {
    const { topic = draft.node.kind, standsInFor = '' } = draft;
    if ([topic, standsInFor].some((other) => byTopic.get(other)?.isFounded)) continue;
    const suggestion = await tried(draft, column, trial);
    if (suggestion) byTopic.set(topic, suggestion);
  }
  return [...byTopic.values()].sort((a, b) => Number(b.isFounded) - Number(a.isFounded));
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
  const sample = await sampleOf(columns, whole.stage.rows, evaluation.job);
  const drafts: RuleDraft[][] = [];
  for (const [i, column] of columns.entries()) {
    const sampled = sample.find(({ profile }) => profile === column);
    const all = draftsFor(column, columns.slice(0, i), sampled ? await valuesOf(sampled, whole) : []);
    const mayBeEmpty = sampled && hasSharedGaps(sampled, sample);
    drafts.push(
      all.filter(({ node, mostRejects }) => mostRejects !== undefined && !(mayBeEmpty && node.kind === 'not-null')),
    );
  }
  const candidates = columns.flatMap(({ name }, i) =>
    (drafts[i] ?? []).map((draft) => ({ draft, node: nodeOf(draft), column: name })),
  );
  const harmless = new Set([...(await harmlessAmong(candidates, whole.stage, evaluation))].map(({ draft }) => draft));
  let trial = whole;
  for (const [i, { name }] of columns.entries()) {
    evaluation.job.advance((0.8 * i) / columns.length);
    if (i % COLUMNS_AT_ONCE === 0) trial = await narrowed(whole, columns.slice(i, i + COLUMNS_AT_ONCE));
    suggestions.push(
      ...(await offered(drafts[i] ?? [], name, { ...trial, harmless })).filter(({ isFounded }) => isFounded),
    );
  }
  const across = [dependencyDrafts, arithmeticDrafts, dateOrderDrafts].flatMap((find) => find(sample));
  // One that the sample never breaks is unlikely to find much.
  const best = across
    .sort((a, b) => Number(a.trust === 1) - Number(b.trust === 1) || b.trust - a.trust)
    .slice(0, MOST_ACROSS);
  for (const [i, draft] of best.entries()) {
    evaluation.job.advance(0.8 + (0.2 * i) / best.length);
    const suggestion = await tried(draft, String(draft.node.column), whole);
    if (suggestion?.isFounded) suggestions.push(suggestion);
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
  const [sampled] = await sampleOf([profile], stage.rows, evaluation.job);
  const tallies = sampled ? await valuesOf(sampled, { stage, evaluation }) : [];
  const drafts = draftsFor(profile, columns.slice(0, columns.indexOf(column)), tallies);
  return offered(drafts, column.name, { stage, evaluation });
}

/** The foreign key that checks a relationship between two sources. */
export async function foreignKeyFor(
  { relationship }: KeyLink,
  child: FlowNode,
  parent: FlowNode,
  evaluation: Evaluation,
): Promise<Suggestion | undefined> {
  const [{ column }, key] = [relationship.child, relationship.parent.column];
  const draft: RuleDraft = {
    node: { kind: 'foreign-key', columns: [column], references: { node: parent.name, columns: [key] } },
    words: `${column} is found in ${parent.name} (${key})`,
    reason: (rejects) =>
      rejects === 0 ? ALL_PASS : `${counted(rejects, 'row has', 'rows have')} a value that is not there`,
    mostRejects: relationship.invalid,
    trust: 0.9,
  };
  return tried(draft, column, { stage: await stageAfter(child, evaluation), evaluation });
}
