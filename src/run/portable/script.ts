import { laidOut } from '../../database/layout';
import { type SqlDialect, onOneLine, type Piece, piecesOf } from '../../database/pieces';
import { type Sql, sql } from '../../database/sql';
import { locate, SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { Flow } from '../../flow/flow';
import { kindOf } from '../../nodes/registry';
import type { RunFiles } from '../evaluation/run-files';
import type { Job } from '../jobs/job';
import { namedRows, type Plan, planOf, type PlanStep } from './plan';
import { assertPortable, sparkTablesOf } from './refusals';
import { DIALECTS } from './script-dialects';
import { needOf, sourceTableName } from './script-sources';

/** One line, whatever the names in it hold. Spark's shell would look for variables and quotes even there. */
const comment = (text: string): string =>
  `-- ${text
    .replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    .replaceAll('${', '$ {')
    .replace(/[\\;\s]+$/, '')}`;

/** Gives the steps' tables names that say where they are from. */
function renamer(steps: readonly PlanStep[]): (query: Sql) => Sql {
  const nameOf = ({ node = 'rows' }: PlanStep, i: number): string =>
    `sluice_${i + 1}_${node.replaceAll(/\W/g, '_').slice(0, 40)}`;
  const names = new Map(steps.map((step, i) => [step.table.text, sql.id(nameOf(step, i)).text]));
  const renamed = (pieces: Piece[]): Piece[] =>
    pieces.map((piece, i) => {
      if (piece.kind === 'group') return { ...piece, pieces: renamed(piece.pieces) };
      return pieces[i - 1]?.source === 'AS' ? piece : { ...piece, source: names.get(piece.source) ?? piece.source };
    });
  return ({ text }) => sql.raw(onOneLine(renamed(piecesOf(text, 'duckdb'))));
}

/** The plan's statements, each group under a comment. It refuses, by node, what the dialect cannot say. */
export async function printed(flow: Flow, { steps, outputs, stops }: Plan, name: SqlDialect): Promise<string[]> {
  const dialect = DIALECTS[name];
  const rename = renamer(steps);
  const spell = (part: Sql): string => dialect.spell(rename(part));
  const blocks: string[] = [];
  const statement = (text: string): string => `${laidOut(dialect.forShell?.(text) ?? text, name)};`;
  const add = (comments: string[], statements: string[]): void =>
    void blocks.push([...comments.map(comment), ...statements.map(statement)].join('\n'));

  add(['The time of the run, and the settings that the rules rely on'], dialect.opening);
  const { queries = [], macros = [] } = dialect.shorten?.(steps.map(({ query }) => query)) ?? {};
  if (macros.length > 0) add(['Ways to read a cell'], macros);
  if (steps.some(({ source }) => source && !dialect.file?.(source)))
    add(["A table's value as text: 5 for 5.0, a time in UTC, and JSON for what is nested"], [dialect.asCell]);
  for (const [index, { table, label, node, query, isNumbered, source }] of steps.entries()) {
    const own = flow.nodes.find((each) => each.name === node);
    const file = source && dialect.file?.(source);
    const about = source
      ? [
          `Read ${file ? source.node.file : `the table ${sourceTableName(source)}`}`,
          source.facts.headers.map((header, i) => `c${i} is ${header}`).join(', '),
        ]
      : [own && kindOf(own).role !== 'target' ? `${label}: ${kindOf(own).summary(own)}` : label];
    const text = await locate({ node }, () => (source ? dialect.read(source) : spell(queries[index] ?? query)));
    add(about, dialect.store(spell(table), text, isNumbered));
  }

  const write = ({ name: output, table }: Plan['outputs'][number], condition = sql``): void => {
    const made = dialect.outputName(output);
    add(
      [`Write ${made}`],
      dialect.replace(dialect.spell(sql.id(made)), spell(sql`${namedRows(table)}${condition}${dialect.order}`)),
    );
  };
  for (const output of outputs) if (output.role !== 'target') write(output);
  const stop = stops && sql`SELECT error(message || ', so no target was changed') IS NULL AS stopped FROM ${stops}`;
  if (stop) add(['Stop here if there is a reason to'], [spell(stop)]);
  // Some shells go on after an error, so each target looks for itself.
  for (const output of outputs)
    if (output.role === 'target') write(output, stop && sql` WHERE (SELECT count(stopped) FROM (${stop})) = 0`);
  add(
    ['Clear up'],
    steps.flatMap(({ table, isNumbered }) => dialect.discard(spell(table), isNumbered)),
  );
  return blocks;
}

function assertKeepsSources({ steps, outputs }: Plan, dialect: SqlDialect): void {
  for (const { source } of steps) {
    if (!source || !outputs.some(({ name }) => sameName(DIALECTS[dialect].outputName(name), sourceTableName(source))))
      continue;
    const cause = `The script would read the table ${sourceTableName(source)}, and then replace it.`;
    throw new SluiceError({ node: source.node.name, cause, remedy: 'Rename the source or the target.' });
  }
}

export interface Script {
  text: string;
  /** For each source, what must be there before the script runs. */
  needs: string[];
}

/** A flow as a script that makes its targets and error tables without Sluice. */
export async function scriptOf(flow: Flow, files: RunFiles, dialect: SqlDialect, job: Job): Promise<Script> {
  assertPortable(flow, 'in a script');
  if (dialect === 'spark') sparkTablesOf(flow);
  const plan = await planOf(flow, job, files.names, (source, options) => job.open(source, files, options));
  assertKeepsSources(plan, dialect);
  const { label, usage, outputName } = DIALECTS[dialect];
  const sources = plan.steps.flatMap(({ source }) => source ?? []);
  const needs = (most?: number): string[] => [...new Set(sources.map((source) => needOf(source, dialect, most)))];
  const heading = [
    `${flow.name}, as SQL for ${label}. Sluice wrote it from the flow.`,
    `It creates or replaces ${listed(
      plan.outputs.map(({ name }) => outputName(name)),
      'and',
      Infinity,
    )}.`,
    'Before it runs, it needs:',
    ...needs(Infinity).map((need) => `  ${need}`),
    usage,
    'Every cell is text. Numbers and dates are read as they were written in the files that the flow had.',
    'In each step, k is the key of a row, n is its number, and c0, c1 and so on are its cells.',
  ];
  const blocks = [heading.map(comment).join('\n'), ...(await printed(flow, plan, dialect))];
  return { text: `${blocks.join('\n\n')}\n`, needs: needs() };
}
