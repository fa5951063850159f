// Deals errors out to their owners.
import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import { unionAll } from '../../nodes/rows';
import { idOf, type Stewarded } from '../../nodes/stewardship';
import type { Target } from '../evaluation/evaluator';
import { nodeNamed } from '../inspection/analyse';
import type { Job } from '../jobs/job';
import { chosenBy } from '../ledger/identity';
import type { Failures } from './failures';
import { MOST_OWNERS } from './limits';
import {
  AGE_HEADER,
  COMMENT_HEADER,
  DECISION_HEADER,
  REASONS_HEADER,
  recordsOf,
  REFERENCE,
  referenceHeader,
  ROW_HEADER,
  SAID_HEADER,
} from './owner-files';

/** Whose an error is: its rule's owner's, or that of the value in a column, or both. */
export interface Split {
  byRule?: boolean;
  column?: string;
}

export interface Owner {
  /** '' where nobody is named. */
  value: string;
  records: number;
}

function ownerIn({ names, evaluation: { graph }, target }: Failures, { byRule, column = '' }: Split): Sql {
  const rules: Stewarded[] = byRule ? graph.path(nodeNamed(graph.flow, target)) : [];
  const ofRule = chosenBy(
    sql`rule`,
    rules.map(({ name, owner = '' }) => [name, owner.trim()] as const),
  );
  const place = names.findIndex((name) => sameName(name, column)) + 1;
  return sql`concat_ws(', ', nullif((${ofRule})::VARCHAR, ''), ${place > 0 ? sql`nullif(trim(cells[${place}]), '')` : null})`;
}

/** A table with a line for each record and each owner of any of its errors. `failures` have their history. */
async function linesToSend(failures: Failures, split: Split): Promise<Sql> {
  const { job } = failures.evaluation;
  const days = sql`date_diff('day', first_seen::TIMESTAMP, ${job.now.slice(0, 10)}::TIMESTAMP)`;
  const age = sql`coalesce(left(first_seen, 10) || ' (' || ${days} || CASE WHEN ${days} = 1 THEN ' day)' ELSE ' days)' END, 'new')`;
  return job.table(sql`
    SELECT * FROM (
      SELECT n, ${ownerIn(failures, split)} AS owner, any_value(label) AS label, list_distinct(flatten(list(marks))) AS marks,
        string_agg(message, '; ' ORDER BY k) AS reasons, string_agg(error_id, '#' ORDER BY k) AS error_ids,
        CASE WHEN count(DISTINCT ${age}) = 1 THEN any_value(${age}) ELSE string_agg(${age}, '; ' ORDER BY k) END AS ages,
        string_agg(DISTINCT comment, chr(10) ORDER BY comment) AS comments
      FROM ${failures.table} GROUP BY ALL)
    JOIN (SELECT n, cells, prints, key_print FROM ${await recordsOf(failures)}) USING (n) ORDER BY owner, n < 0, abs(n)`);
}

/** The owners of the errors of several targets, the one with the most records first. */
export async function ownersOf(all: readonly Failures[], split: Split, job: Job): Promise<Owner[]> {
  const lines: Sql[] = [];
  for (const failures of all) lines.push(sql`SELECT owner FROM ${await linesToSend(failures, split)}`);
  const owners = await job.db.rows<Owner & { total: number }>(sql`
    SELECT owner AS value, count(*)::DOUBLE AS records, count(*) OVER ()::DOUBLE AS total
    FROM (${unionAll(lines)}) GROUP BY value ORDER BY records DESC, value LIMIT ${MOST_OWNERS}`);
  const total = owners[0]?.total ?? 0;
  if (total <= MOST_OWNERS) return owners.map(({ value, records }) => ({ value, records }));
  throw new SluiceError({
    cause: `${split.column ?? 'The rules'} would give the errors to ${formatCount(total)} different owners, and the limit is ${MOST_OWNERS} files.`,
    remedy: 'Choose a column that names a team, a region or a person in charge.',
  });
}

/** One target's records, owner by owner; its query has the `owner`. Each ends with its reference, which tells later what was edited. */
export async function ownersTable(failures: Failures, split: Split, flowId: string): Promise<OutputTable> {
  const { names, target, evaluation } = failures;
  const node: Target = nodeNamed(evaluation.graph.flow, target);
  const before = [
    { name: ROW_HEADER, cell: sql`label` },
    { name: REASONS_HEADER, cell: sql`reasons` },
    { name: AGE_HEADER, cell: sql`ages` },
    ...(node.remarks?.some(({ comment }) => comment) ? [{ name: SAID_HEADER, cell: sql`comments` }] : []),
    ...[DECISION_HEADER, COMMENT_HEADER].map((name) => ({ name, cell: sql`NULL::VARCHAR` })),
  ];
  return {
    query: sql`FROM ${await linesToSend(failures, split)}`,
    columns: [
      ...before,
      ...names.map((name, i) => ({ name, cell: sql`nullif(cells[${i + 1}], '')` })),
      { name: referenceHeader({ flowId, target: idOf(node) }), cell: REFERENCE },
    ],
    marks: sql`array_to_string(list_transform(marks, lambda place: place + ${before.length - 1}), ',')`,
  };
}
