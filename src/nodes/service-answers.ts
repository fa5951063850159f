import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import type { BuiltIn } from '../services/built-in/service';
import { namesOf, type ServiceDefinition } from '../services/definition';
import { asAsked, type Asked, askedAt, batchesOf, noAnswers, textRowsOf, storedAnswers, withAnswers } from './answers';
import type { StepContext } from './calling';
import type { Context, Rows } from './rows';

interface Question<Service> {
  service: Service;
  /** The cell for each input. */
  cells: Sql[];
  parameters: Record<string, string>;
}

/** A built-in's outputs, and how they join the rows. It is asked once about each distinct input, and its answers are kept. */
export async function builtInAnswers(
  { service, cells, parameters, unused }: Question<BuiltIn> & { unused: string[] },
  rows: Rows,
  context: Context,
): Promise<{ answers: Sql; on: Sql }> {
  const { cleanse, inDatabase } = await locate({ field: 'parameters' }, () => service.load(parameters, unused));
  const [inputs, outputs] = [namesOf(service.inputColumns), namesOf(service.outputColumns)];
  const values = sql`SELECT DISTINCT ${sql.join(asAsked(cells))} FROM (${rows.query})`;
  const distinct = await context.table(
    inDatabase ? sql`SELECT *, ${inDatabase(askedAt(0))} AS finding FROM (${values})` : values,
  );
  const count = await context.count(sql`FROM ${distinct}`);
  const asked = [sql`rowid`, ...cells.map((_, i) => askedAt(i)), ...(inDatabase ? [sql`finding`] : [])];
  async function* lines(): AsyncGenerator<string[][]> {
    let done = 0;
    for await (const page of textRowsOf(distinct, asked, context)) {
      yield page.map((row) => {
        const given: Record<string, string> = {};
        inputs.forEach((name, i) => (given[name] = row[i + 1] ?? ''));
        const [answer, line] = [cleanse(given, row[inputs.length + 1]), [row[0] ?? '']];
        for (const name of outputs) line.push(answer[name] ?? '');
        return line;
      });
      context.advance((done += page.length) / count);
    }
  }
  const stored = await storedAnswers(
    outputs.length,
    lines,
    context,
    JSON.stringify([service.name, parameters, unused, distinct.text]),
  );
  const answers = sql`SELECT * FROM ${distinct} AS asked JOIN (${stored}) ON owner = asked.rowid`;
  const on = sql.join(
    cells.map((cell, i) => sql`${askedAt(i)} = coalesce(${cell}, '')`),
    ' AND ',
  );
  return { answers, on };
}

/** The rows with a custom service's outputs. Where it may not be called, there are none. */
export async function calledAnswers(
  { service, cells, parameters }: Question<ServiceDefinition>,
  rows: Rows,
  context: Context,
  { gateway, mayCall }: StepContext,
): Promise<Rows> {
  const [width, multiplies] = [service.outputColumns.length, service.batchSize === 1];
  if (!gateway) return withAnswers(rows, noAnswers(width), {}, context);
  const [{ ServiceClient }, { inOrder }] = await Promise.all([
    import('../services/client'),
    import('../http/in-order'),
  ]);
  const client = await ServiceClient.open(service, parameters, gateway, context.signal);
  if (!mayCall) return withAnswers(rows, noAnswers(width), {}, context);

  let done = 0;
  async function ask(batch: Asked[], signal: AbortSignal): Promise<string[][]> {
    const answers = await client.answer(
      batch.map(({ values }) => values),
      signal,
    );
    context.advance((done += batch.length) / rows.count);
    return answers.map((answer, i) => [batch[multiplies ? 0 : i]?.key ?? '', ...answer]);
  }
  const lines = (): AsyncIterable<string[][]> =>
    inOrder(batchesOf(rows, cells, client.batchRows, context), client.concurrency, ask, context.signal);
  return withAnswers(rows, await storedAnswers(width, lines, context), { multiplies }, context);
}
