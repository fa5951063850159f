import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { listed, withinSentence } from '../errors/wording';
import { isBlank, withoutMarkers } from '../expression/cells';
import { type Column, findColumn, sameName } from '../expression/column';
import type { BuiltIn } from '../services/built-in/service';
import { CATEGORY, namesOf, RECORD_ID, TAG } from '../services/definition';
import { builtInNamed, isBuiltIn, type Service, serviceNamed, subjectOf } from '../services/lookup';
import { mappedOutputs, parametersFor, type ServiceUse } from '../services/settings';
import { answerAt, wireOf, withAnswers } from './answers';
import type { StepContext } from './calling';
import type { ServiceNode } from './dq-service';
import { cellsOf } from './keys';
import type { Check, StepResult } from './kind';
import { namedValues, shown } from './message';
import { rowNumber } from './origins';
import { cellAt, type Context, type Rows, type Violations } from './rows';
import { builtInAnswers, calledAnswers } from './service-answers';
import { serviceCounts } from './service-counts';

function outputCell({ outputColumns }: Service, name: string): Sql {
  const place = namesOf(outputColumns).indexOf(name);
  return place < 0 && name === RECORD_ID ? sql`${rowNumber()}::VARCHAR` : answerAt(place);
}

const isRejected = ({ reject = ['INVALID'] }: ServiceNode, service: Service): Sql =>
  sql`list_contains([${sql.join(reject)}]::VARCHAR[], ${outputCell(service, CATEGORY)})`;

type Inputs = (Column | undefined)[];

const inputsOf = ({ inputs = {} }: ServiceUse, service: Service, rows: Rows): Promise<Inputs> =>
  locate({ field: 'inputs' }, () =>
    service.inputColumns.map(({ name }) => (inputs[name]?.trim() ? findColumn(rows.columns, inputs[name]) : undefined)),
  );

const cellsIn = (inputs: Inputs): Sql[] => inputs.map((column) => (column ? withoutMarkers(column) : sql`''`));

const givenAmong = (inputs: Inputs): Column[] => [...new Set(inputs.filter((column) => column !== undefined))];

/** What a row's tag means, or null where the service does not say. */
function meaningOf(service: Service, worded: (description: string) => string): Sql {
  const meanings = (service.tags ?? []).flatMap(({ name, description }) =>
    description && description !== name ? [[name, `: ${worded(description)}`] as const] : [],
  );
  const tag = outputCell(service, TAG);
  return meanings.length > 0
    ? sql`CASE ${sql.join(
        meanings.map(([name, words]) => sql`WHEN ${tag} = ${name} THEN ${words}`),
        ' ',
      )} END`
    : sql`NULL`;
}

async function rejections(
  node: ServiceNode,
  service: Service,
  inputs: Inputs,
  rows: Rows,
  context: Context,
): Promise<Violations> {
  const columns = givenAmong(inputs);
  const requirement = `${listed(namesOf(columns))} must pass ${service.name}`;
  const [category, tag] = [outputCell(service, CATEGORY), outputCell(service, TAG)];
  const message = sql`concat(${namedValues(columns)}, ${`, which ${service.name} found `}, ${category}, ' (' || ${tag} || ')', ${meaningOf(service, String)})`;
  const table = await context.table(
    sql`SELECT k, n, ${message} AS message FROM (${rows.query}) WHERE ${isRejected(node, service)}`,
  );
  const query = sql`SELECT * FROM ${table}`;
  const count = await context.count(query);
  return {
    node: node.name,
    type: 'F',
    constraintType: 'DQ',
    requirement,
    query,
    count,
    rows,
    marked: namesOf(columns),
  };
}

/** A built-in service as a rule. A row that it finds MISSING passes as unknown, as an empty cell does elsewhere. */
export async function serviceCheck(use: ServiceUse, rows: Rows, context: Context): Promise<Check> {
  const service = builtInNamed(use.service) as BuiltIn;
  const inputs = await inputsOf(use, service, rows);
  const question = { service, cells: cellsIn(inputs), parameters: parametersFor(service, use), unused: [] };
  const { answers, on } = await builtInAnswers(question, rows, context);
  const over = sql`SELECT * FROM (${rows.query}) JOIN (${answers}) AS answers ON ${on}`;
  const columns = givenAmong(inputs);
  const [first, ...others] = columns;
  const requirement = `${first?.name ?? 'It'} must be a valid ${subjectOf(service)}`;
  const values = first && others.length === 0 ? sql`'is ' || ${shown(first)}` : namedValues(columns);
  const meaning = meaningOf(service, (sentence) => withinSentence(sentence).replace(/\.$/, ''));
  const message = sql`concat(${`${requirement}, but `}, ${values}, ${meaning})`;
  const verdict = sql`nullif(${outputCell(service, CATEGORY)}, 'MISSING') <> 'INVALID'`;
  const reason = async (): Promise<Sql> => sql`'Not valid'`;
  return { constraintType: 'DQ', requirement, tests: [{ over, verdict, message, reason, columns }] };
}

/** The rows with the outputs in their columns. A rejected row keeps its values, for the services that reject with this one. */
async function withOutputs(
  node: ServiceNode,
  service: Service,
  rows: Rows,
  context: Context,
): Promise<{ rows: Rows; changed: number }> {
  const [cells, names] = [cellsOf(rows.columns), namesOf(rows.columns)];
  const changes = new Map<number, number>();
  for (const [output, name] of mappedOutputs(node)) {
    const [value, place] = [
      outputCell(service, output),
      rows.columns.findIndex((column) => sameName(column.name, name)),
    ];
    const old = cells[place];
    if (!old) {
      cells.push(value);
      names.push(name);
      continue;
    }
    const stays = sql`${isRejected(node, service)} OR (${outputCell(service, CATEGORY)} = 'INVALID' AND ${isBlank(value)})`;
    cells[place] = sql`CASE WHEN ${stays} THEN ${old} ELSE ${value} END`;
    changes.set(
      place,
      await context.count(sql`SELECT 1 FROM (${rows.query}) WHERE (${cells[place]}) IS DISTINCT FROM ${old}`),
    );
  }
  const query = sql`SELECT ${wireOf(cells)} FROM (${rows.query})`;
  const columns = names.map((name, i) => {
    const old = rows.columns[i];
    // A service may write dates and numbers in a way of its own, so a column that it changed, or may yet, is typed afresh.
    const isSame = !changes.has(i) || (changes.get(i) === 0 && rows.count > 0);
    return old && isSame ? old : context.column(query, { name, cell: cellAt(i) });
  });
  return { rows: { ...rows, query, columns }, changed: [...changes.values()].reduce((a, b) => a + b, 0) };
}

export async function applyService(
  node: ServiceNode,
  rows: Rows,
  context: Context,
  setting: StepContext,
): Promise<StepResult> {
  const service = serviceNamed(node.service, setting.services) as Service;
  const inputs = await inputsOf(node, service, rows);
  const cells = cellsIn(inputs);
  const question = { cells, parameters: parametersFor(service, node) };
  const outputs = namesOf(service.outputColumns);
  const cleansed = outputs.filter((name) => name.startsWith('out_'));
  const unused = cleansed.slice(1).filter((name) => !node.outputs?.[name]?.trim());
  const answered = isBuiltIn(service)
    ? await builtInAnswers({ ...question, service, unused }, rows, context).then(({ answers, on }) =>
        withAnswers(rows, answers, { on }, context),
      )
    : await calledAnswers({ ...question, service }, rows, context, setting);
  const written = await withOutputs(node, service, answered, context);
  if (!isBuiltIn(service) && !setting.mayCall) return { rows: written.rows, waiting: rows.count };

  const errors = await rejections(node, service, inputs, answered, context);
  const kept = isBuiltIn(service) ? written.rows : await context.without(written.rows, errors.query);
  const cellOf = (name: string): Sql => outputCell(service, name);
  const after = cleansed.map(cellOf);
  return {
    rows: kept,
    violations: [errors],
    rejected: answered.count - kept.count,
    added: answered.count - rows.count,
    changed: written.changed,
    service: await serviceCounts(
      answered,
      { tag: cellOf(TAG), category: cellOf(CATEGORY), before: cells, after },
      context,
    ),
    answers: { query: answered.query, columns: outputs.map((name) => ({ name, cell: cellOf(name) })) },
  };
}
