import { type Sql, sql } from '../database/sql';
import { locate } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { isBlank, withoutMarkers } from '../expression/cells';
import { type Column, findColumn, sameName } from '../expression/column';
import { CATEGORY, namesOf, RECORD_ID, TAG } from '../services/definition';
import { isBuiltIn, type Service, serviceNamed } from '../services/lookup';
import { mappedOutputs, parametersFor } from '../services/settings';
import { answerAt, wireOf } from './answers';
import type { ServiceNode } from './dq-service';
import { cellsOf } from './keys';
import type { Setting } from './calling';
import type { StepResult } from './kind';
import { rowNumber } from './origins';
import { namedValues } from './message';
import { cellAt, type Context, type Rows, type Violations } from './rows';
import { builtInAnswers, calledAnswers } from './service-answers';
import { serviceCounts } from './service-counts';

function outputCell({ outputColumns }: Service, name: string): Sql {
  const place = namesOf(outputColumns).indexOf(name);
  return place < 0 && name === RECORD_ID ? sql`${rowNumber()}::VARCHAR` : answerAt(place);
}

const isRejected = ({ reject = ['INVALID'] }: ServiceNode, service: Service): Sql =>
  sql`list_contains([${sql.join(reject)}]::VARCHAR[], ${outputCell(service, CATEGORY)})`;

async function rejections(
  node: ServiceNode,
  service: Service,
  inputs: Column[],
  rows: Rows,
  context: Context,
): Promise<Violations> {
  const marked = namesOf(inputs);
  const requirement = `${listed(marked)} must pass ${service.name}`;
  const tag = outputCell(service, TAG);
  const meanings = (service.tags ?? []).flatMap(({ name, description }) =>
    description && description !== name ? sql`WHEN ${tag} = ${name} THEN ${`: ${description}`}` : [],
  );
  const meaning = meanings.length > 0 ? sql`CASE ${sql.join(meanings, ' ')} END` : null;
  const message = sql`concat(${namedValues(inputs)}, ${`, which ${service.name} found `}, ${outputCell(service, CATEGORY)}, ' (' || ${tag} || ')', ${meaning})`;
  const table = await context.table(
    sql`SELECT k, n, ${message} AS message FROM (${rows.query}) WHERE ${isRejected(node, service)}`,
  );
  const query = sql`SELECT * FROM ${table}`;
  return {
    node: node.name,
    type: 'F',
    constraintType: 'DQ',
    requirement,
    query,
    count: await context.count(query),
    rows,
    marked,
  };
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
  setting: Setting,
): Promise<StepResult> {
  const service = serviceNamed(node.service, setting.services) as Service;
  const inputs = await locate({ field: 'inputs' }, () =>
    service.inputColumns.map(({ name }) =>
      node.inputs?.[name]?.trim() ? findColumn(rows.columns, node.inputs[name]) : undefined,
    ),
  );
  const cells = inputs.map((column) => (column ? withoutMarkers(column) : sql`''`));
  const question = { cells, parameters: parametersFor(service, node) };
  const outputs = namesOf(service.outputColumns);
  const cleansed = outputs.filter((name) => name.startsWith('out_'));
  const unused = cleansed.slice(1).filter((name) => !node.outputs?.[name]?.trim());
  const answered = isBuiltIn(service)
    ? await builtInAnswers({ ...question, service, unused }, rows, context)
    : await calledAnswers({ ...question, service }, rows, context, setting);
  const written = await withOutputs(node, service, answered, context);
  if (!isBuiltIn(service) && !setting.mayCall) return { rows: written.rows, waiting: rows.count };

  const errors = await rejections(
    node,
    service,
    [...new Set(inputs.filter((column) => column !== undefined))],
    answered,
    context,
  );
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
