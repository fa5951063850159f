import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { keysAgainstTarget } from '../../flow/keys';
import { hasNullPart, presentColumns } from '../../nodes/keys';
import type { FlowNode } from '../../nodes/kind';
import { filePlace, originKey } from '../../nodes/origins';
import { hasRole } from '../../nodes/registry';
import { unionAll } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import type { EvaluatorWithEntries } from '../evaluation/entries';
import type { Target } from '../evaluation/evaluator';
import type { ReadFile } from '../evaluation/run-files';
import type { EarlierRuns } from './earlier';
import { deliveryOf, signatureOf } from './signatures';
import type { Delivery } from './state';

/** The files of a target's sources that have rows to give. */
async function filesOf(
  target: Target,
  evaluation: EvaluatorWithEntries,
): Promise<{ source: SourceNode; file: ReadFile }[]> {
  const found: { source: SourceNode; file: ReadFile }[] = [];
  for (const source of evaluation.graph.starts(target).filter((start) => hasRole(start, 'source')))
    for (const file of (await evaluation.stage(source)).source?.files ?? [])
      if (file.rows.count > 0) found.push({ source, file });
  return found;
}

/** Where a target that appends has had all of its files already: the latest of those deliveries. */
export async function repeatedDelivery(
  target: Target,
  earlier: EarlierRuns,
  evaluation: EvaluatorWithEntries,
): Promise<Delivery | undefined> {
  const deliveries = target.mode === 'append' ? await earlier.deliveries(target) : [];
  let latest: Delivery | undefined;
  for (const { source, file } of deliveries.length > 0 ? await filesOf(target, evaluation) : []) {
    const delivery = await deliveryOf(deliveries, source, file, evaluation.files.source, evaluation.job);
    if (!delivery) return undefined;
    if (!latest || delivery.session > latest.session) latest = delivery;
  }
  return latest;
}

/** Whether a unique key rejects each row that the target has already. It does not see a row whose key is empty. */
async function isKeptOut(target: Target, evaluation: EvaluatorWithEntries): Promise<boolean> {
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
async function isAllWaiting(target: Target, evaluation: EvaluatorWithEntries): Promise<boolean> {
  const backlog = await evaluation.entries.backlog(target);
  return (
    backlog !== undefined && backlog.delivered.count === (await evaluation.job.count(sql`FROM ${backlog.redelivered}`))
  );
}

/** Why a run would only repeat what a target has, if it would. */
async function repeatOf(
  target: Target,
  earlier: EarlierRuns,
  evaluation: EvaluatorWithEntries,
): Promise<string | undefined> {
  const appended = await evaluation.entries.appended(target);
  if (await evaluation.entries.hasAll(target, appended))
    return `The rows of ${listed([...appended.values()].flat(), 'and', 3)} are in ${target.name} already.`;
  if (evaluation.entries.hasSeveralFiles(target)) return undefined;
  const repeated = await repeatedDelivery(target, earlier, evaluation);
  if (!repeated || (await isKeptOut(target, evaluation)) || (await isAllWaiting(target, evaluation))) return undefined;
  const when = repeated.file ? `: run ${repeated.session} loaded them from ${repeated.file}` : '';
  return `The rows of this delivery are in ${target.name} already${when}.`;
}

export async function assertNoRepeat(earlier: EarlierRuns, evaluation: EvaluatorWithEntries): Promise<void> {
  for (const target of evaluation.graph.targets) {
    const cause = await repeatOf(target, earlier, evaluation);
    if (!cause) continue;
    const recycle = target.recycleErrors ? ' To recycle its errors alone, give it a file with only the header.' : '';
    const remedy = `Give it the next delivery, or add --append-again to have them twice.${recycle}`;
    throw new SluiceError({ node: target.name, cause, remedy, overrule: 'appendAgain', quotesNoData: true });
  }
}

/** The keys of the origins whose rows were all rejected, and do not wait. Those files may come again. */
async function whollyRejected(target: Target, evaluation: EvaluatorWithEntries): Promise<Set<string>> {
  const { rows, violations, account } = (await evaluation.load(target)).stage;
  const { origins = [] } = rows;
  if (account.rejected === 0 || target.recycleErrors) return new Set();
  if (origins.length === 1) return new Set(rows.count === 0 ? origins.map(originKey) : []);
  const placesIn = (query: Sql): Sql => sql`SELECT ${filePlace()} AS place FROM (${query}) WHERE n IS NOT NULL`;
  const failed = unionAll(violations.flatMap(({ type, query }) => (type === 'F' ? placesIn(query) : [])));
  const places = await evaluation.job.db.rows<{ place: number }>(sql`(${failed}) EXCEPT (${placesIn(rows.query)})`);
  return new Set(places.flatMap(({ place }) => origins.slice(place, place + 1).map(originKey)));
}

/** The files that this run gives a target, each with its origin's key. */
async function freshFiles(
  target: Target,
  evaluation: EvaluatorWithEntries,
): Promise<{ origin: string; file: string; signature: string }[]> {
  const [{ files, job }, appended] = [evaluation, await evaluation.entries.appended(target)];
  const fresh = [];
  for (const { source, file } of await filesOf(target, evaluation)) {
    if (appended.get(source as FlowNode)?.includes(file.name)) continue;
    const signature = await signatureOf(target.mode === 'append' ? 'rows' : 'bytes', source, file, files.source, job);
    fresh.push({ origin: originKey({ source: source.name, file: file.name }), file: file.name, signature });
  }
  return fresh;
}

/** The same for two runs that give a target the same files. Nothing where it gets no row from a file. */
export async function deliverySignature(target: Target, evaluation: EvaluatorWithEntries): Promise<string | undefined> {
  return (await freshFiles(target, evaluation)).map(({ signature }) => signature).join(' ') || undefined;
}

/** Those that a target has once it is loaded. */
export async function deliveriesAfter(
  target: Target,
  session: number,
  earlier: EarlierRuns,
  evaluation: EvaluatorWithEntries,
): Promise<Delivery[]> {
  const known = new Map((await earlier.deliveries(target)).map((delivery) => [delivery.signature, delivery]));
  const rejected = await whollyRejected(target, evaluation);
  for (const { origin, file, signature } of await freshFiles(target, evaluation)) {
    if (rejected.has(origin)) continue;
    known.delete(signature);
    known.set(signature, { file, session, signature });
  }
  return [...known.values()];
}
