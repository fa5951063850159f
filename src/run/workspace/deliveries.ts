import { sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { nameKey } from '../../expression/column';
import { digestOf, sampleOf } from '../../files/signature';
import { keysAgainstTarget } from '../../flow/keys';
import { hasNullPart, presentColumns, rowText } from '../../nodes/keys';
import { hasRole } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { keepsRows } from '../../nodes/target';
import type { Evaluation, Target } from '../evaluation';
import type { EarlierRuns } from './earlier';
import type { Delivery } from './state';

type Signer = (source: SourceNode, evaluation: Evaluation) => Promise<string>;

const byBytes =
  (digest: typeof digestOf): Signer =>
  async (source, { files }) =>
    `${await digest(await files.source(source))}${source.read?.sheet ?? ''}`;

/** The same for the same rows, however they were saved or sorted. */
const byRows: Signer = async (source, evaluation) => {
  const { query, columns } = (await evaluation.stage(source)).rows;
  const cells = columns.toSorted((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1)).map(({ cell }) => cell);
  const signed = sql`SELECT concat(count(*), ' ', sum(md5_number_lower(${rowText(cells)}))) AS signature FROM (${query})`;
  return (await evaluation.job.row<{ signature: string }>(signed)).signature;
};

/** A signature starts with its kind. Only an append pays for `rows`, and only version 0.1.0 stored `bytes`. */
const SIGNERS = { rows: byRows, sample: byBytes(sampleOf), bytes: byBytes(digestOf) };

type Kind = keyof typeof SIGNERS;

/** The source of a target's rows, unless it has none to give. */
async function deliveringSource(target: Target, evaluation: Evaluation): Promise<SourceNode | undefined> {
  const [start = target] = evaluation.graph.path(target);
  return hasRole(start, 'source') && (await evaluation.stage(start)).rows.count > 0 ? start : undefined;
}

const signatureOf = async (kind: Kind, source: SourceNode, evaluation: Evaluation): Promise<string> =>
  `${kind}:${await SIGNERS[kind](source, evaluation)}`;

/** A target that a person has moved away starts afresh. */
const deliveriesIn = async (target: Target, earlier: EarlierRuns): Promise<Delivery[]> =>
  keepsRows(target) && (await earlier.loaded(target)) ? (earlier.kept(target)?.deliveries ?? []) : [];

/** The earlier delivery that a target which appends would get again. */
export async function repeatedDelivery(
  target: Target,
  earlier: EarlierRuns,
  evaluation: Evaluation,
): Promise<Delivery | undefined> {
  const deliveries = target.mode === 'append' ? await deliveriesIn(target, earlier) : [];
  const source = deliveries.length > 0 && (await deliveringSource(target, evaluation));
  if (!source) return undefined;
  const signatures: string[] = [];
  for (const kind of new Set(deliveries.map(({ signature }) => signature.split(':')[0] as Kind)))
    signatures.push(await signatureOf(kind, source, evaluation));
  return deliveries.findLast(({ signature }) => signatures.includes(signature));
}

/** Whether a unique key rejects each row that the target has already. It does not see a row whose key is empty. */
async function isKeptOut(target: Target, evaluation: Evaluation): Promise<boolean> {
  for (const { node, key, primary } of keysAgainstTarget(evaluation.graph, target)) {
    if (node.severity === 'warn' || node.onlyWhen?.trim()) continue;
    if (primary) return true;
    const { rows, waiting } = (await evaluation.load(target)).stage;
    const columns = waiting === undefined && presentColumns(key, rows.columns);
    if (columns && (await evaluation.job.count(sql`FROM (${rows.query}) WHERE ${hasNullPart(columns)}`)) === 0)
      return true;
  }
  return false;
}

/** Whether each of its rows was rejected, and none has been recycled into the target since. */
async function isAllWaiting(target: Target, evaluation: Evaluation): Promise<boolean> {
  const backlog = await evaluation.backlog(target);
  return (
    backlog !== undefined && backlog.delivered.count === (await evaluation.job.count(sql`FROM ${backlog.redelivered}`))
  );
}

export async function assertNoRepeat(earlier: EarlierRuns, evaluation: Evaluation): Promise<void> {
  for (const target of evaluation.graph.targets) {
    const repeated = await repeatedDelivery(target, earlier, evaluation);
    if (!repeated || (await isKeptOut(target, evaluation)) || (await isAllWaiting(target, evaluation))) continue;
    const when = repeated.file ? `: run ${repeated.session} loaded them from ${repeated.file}` : '';
    const recycle = target.recycleErrors ? ' To recycle its errors alone, give it a file with only the header.' : '';
    throw new SluiceError({
      node: target.name,
      cause: `The rows of this delivery are in ${target.name} already${when}.`,
      remedy: `Give it the next delivery, or add --append-again to have them twice.${recycle}`,
      overrule: 'appendAgain',
    });
  }
}

/** Those that a target has once it is loaded. One that left no row in it or waiting for it may come again. */
export async function deliveriesAfter(
  target: Target,
  session: number,
  earlier: EarlierRuns,
  evaluation: Evaluation,
): Promise<Delivery[]> {
  const [before, source] = [await deliveriesIn(target, earlier), await deliveringSource(target, evaluation)];
  const { rows, account } = (await evaluation.load(target)).stage;
  if (!source || rows.count + (target.recycleErrors ? account.rejected : 0) === 0) return before;
  const signature = await signatureOf(target.mode === 'append' ? 'rows' : 'sample', source, evaluation);
  return [...before.filter((other) => other.signature !== signature), { file: source.file ?? '', session, signature }];
}
