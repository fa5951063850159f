import { type Sql, sql } from '../database/sql';
import { locate, SluiceError } from '../errors/sluice-error';
import { counted, formatCount } from '../errors/wording';
import { textOrNull } from '../expression/cells';
import { type Column, findColumn, sameName } from '../expression/column';
import { addedColumns, isWrite } from '../govern/call';
import { assertCanGoOn, type CallResult, GovernClient } from '../govern/client';
import { clashProblem } from '../govern/problems';
import { transformer } from '../govern/transform';
import { fail, isDenial } from '../http/exchange';
import { inOrder } from '../http/in-order';
import { namesOf } from '../services/definition';
import { answerAt, type Asked, batchesOf, noAnswers, storedAnswers, wireOf, withAnswers } from './answers';
import type { StepContext } from './calling';
import type { CallNode } from './govern-call';
import { cellsOf } from './keys';
import type { StepResult } from './kind';
import { cellAt, type Context, type Rows, type Violations } from './rows';

const CONCURRENT_READS = 4;

/** A call's answers are its failure, and then its new columns. */
const FAILURE = answerAt(0);

function assertUsableList({ failure, isEmpty, rows }: CallResult, added: string[], keys: readonly string[]): void {
  const consequence = 'A foreign key looks its values up in this reply, and would reject every row.';
  if (failure) fail(`${failure}. ${consequence}`, 'Mend the call, and run again.');
  if (isEmpty) fail(`The reply lists nothing. ${consequence}`, "Check the call's parameters and its transformation.");
  const blank = added.find(
    (name, i) => keys.some((key) => sameName(key, name)) && rows.every((row) => !row[i]?.trim()),
  );
  if (blank !== undefined)
    fail(
      `No item of the reply has a value for ${blank}. ${consequence}`,
      "Check that field's path in the transformation.",
    );
}

/** Lines of a row's key and its answers, and how many rows were not sent because the path went past its limit. */
async function answersOf(
  node: CallNode,
  client: GovernClient,
  rows: Rows,
  context: Context,
  { isPastLimit, lookedUp = [] }: StepContext,
): Promise<{ answers: Sql; unsent: number }> {
  const cells = rows.columns.map((column, i) => (client.fields.includes(i) ? textOrNull(column) : sql`''`));
  let [done, errors, unsent] = [0, 0, 0];
  const report = (): void =>
    context.advance(done / (rows.count || 1), `${formatCount(done)} of ${counted(rows.count, 'call')}`);
  /** Of the rows so far, in their order, however their replies overtake each other. */
  let hasSucceeded = Promise.resolve(false);
  report();
  async function ask([row]: Asked[], signal: AbortSignal): Promise<string[][]> {
    const { key, n, values } = row as Asked;
    if (isWrite(node) && isPastLimit?.(errors)) {
      unsent++;
      return [];
    }
    const [sent, afterSuccess] = [client.send(values, `Row ${n}`, signal), hasSucceeded];
    hasSucceeded = afterSuccess.then(
      async (has) =>
        has ||
        sent.then(
          ({ failure, problem }) => !failure && !problem,
          () => false,
        ),
    );
    const result = await sent;
    // Govern answers a missing permission for one asset as it does wrong credentials.
    const isOfRow = isDenial(result.reply?.status ?? 0) && node.onError === 'keep' && (await afterSuccess);
    if (!isOfRow) assertCanGoOn(result);
    if (lookedUp.length > 0) assertUsableList(result, addedColumns(node), lookedUp);
    done++;
    report();
    const failure = node.onError === 'keep' && result.request ? undefined : result.failure;
    if (failure) errors++;
    return result.rows.map((added) => [key, failure ?? '', ...added]);
  }
  // Writes go one at a time: a later row may build on an earlier one, and none may follow a failure or the limit.
  const concurrency = isWrite(node) ? 1 : CONCURRENT_READS;
  const lines = (): AsyncIterable<string[][]> =>
    inOrder(batchesOf(rows, cells, 1, context), concurrency, ask, context.signal);
  return { answers: await storedAnswers(1 + addedColumns(node).length, lines, context), unsent };
}

/** The columns that go no further stay at hand for the error table. */
function droppedFrom(rows: Rows, passed: readonly Column[]): Rows['dropped'] {
  const left = rows.columns.filter((column) => !passed.includes(column));
  if (left.length === 0) return rows.dropped;
  const earlier = rows.dropped?.columns ?? [];
  const columns = left.map(({ name }, i) => ({ name, cell: sql.raw(`dropped${earlier.length + i}`) }));
  const own = sql`SELECT k, ${sql.join(left.map(({ cell }, i) => sql`${cell} AS ${columns[i]?.cell ?? null}`))} FROM (${rows.query})`;
  const query = rows.dropped ? sql`SELECT * FROM (${own}) JOIN (${rows.dropped.query}) USING (k)` : own;
  return { query, columns: [...columns, ...earlier] };
}

function shaped(rows: Rows, passed: readonly Column[], added: readonly string[], context: Context): Rows {
  const query = sql`SELECT ${wireOf([...cellsOf(passed), ...added.map((_, i) => answerAt(i + 1))])} FROM (${rows.query})`;
  const columns = [
    ...passed.map((column, i) => ({ ...column, cell: cellAt(i) })),
    ...added.map((name, i) => context.column(query, { name, cell: cellAt(passed.length + i) })),
  ];
  return { ...rows, query, columns, dropped: droppedFrom(rows, passed) };
}

export async function applyCall(
  node: CallNode,
  rows: Rows,
  context: Context,
  setting: StepContext,
): Promise<StepResult> {
  const passed = await locate(
    { field: 'passThrough' },
    () => node.passThrough?.map((name) => findColumn(rows.columns, name)) ?? rows.columns,
  );
  const added = addedColumns(node);
  const clash = clashProblem([...namesOf(passed), ...added]);
  if (clash) throw new SluiceError(clash);
  if (passed.length + added.length === 0) {
    const remedy = 'Name a status or body field, add a transformation, or pass a field through.';
    throw new SluiceError({ cause: 'It gives no column.', remedy });
  }
  transformer(node.transform ?? {});
  const client = setting.gateway && new GovernClient(node, namesOf(rows.columns), setting.gateway);
  if (!client || !setting.mayCall || setting.isPastLimit?.(0)) {
    const none = await withAnswers(rows, noAnswers(1 + added.length), {}, context);
    return { rows: shaped(none, passed, added, context), waiting: rows.count };
  }

  const { answers, unsent } = await answersOf(node, client, rows, context, setting);
  const answered = await withAnswers(rows, answers, { multiplies: Boolean(node.transform?.rows?.trim()) }, context);
  const query = sql`SELECT k, n, ${FAILURE} AS message FROM (${answered.query}) WHERE ${FAILURE} IS NOT NULL`;
  const errors: Violations = {
    node: node.name,
    type: 'F',
    constraintType: 'API',
    requirement: `${node.method ?? 'GET'} ${node.path} must succeed`,
    query,
    count: await context.count(query),
    rows: answered,
    marked: namesOf(rows.columns.filter((_, i) => client.fields.includes(i))),
  };
  return {
    rows: await context.without(shaped(answered, passed, added, context), query),
    violations: [errors],
    rejected: errors.count,
    added: answered.count + unsent - rows.count,
    waiting: unsent || undefined,
  };
}
