import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import type { Column } from '../../expression/column';
import { correctionPlace, type PlacedChanges } from '../../flow/corrections';
import { keysOnWay, keysThrough } from '../../flow/keys';
import { type CellChange, keyOfChange } from '../../nodes/correction';
import { comparedCells, hasNullPart, isAmong, type Key, presentColumns } from '../../nodes/keys';
import type { FlowNode } from '../../nodes/kind';
import { numberInWords } from '../../nodes/origins';
import type { Rows } from '../../nodes/rows';
import type { Evaluation } from '../evaluation/evaluation';
import { nodeNamed } from '../inspection/analyse';
import type { Job } from '../jobs/job';
import { isListed, mendedColumn, numberedAsAt, textList } from './failures';
import { MOST_TIED_CELLS } from './limits';

/** A new value for one cell of row `n`, which the node `at` must see. */
export interface CellEdit {
  at: string;
  n: number;
  column: string;
  to: string;
}

export interface Tied {
  placed: PlacedChanges[];
  /** The rows that got no change, since another row, which was not meant, is the same in every cell. */
  twins: string[];
}

/** Columns to pick a row out by. `filled` are those that must hold something for that. */
interface Way {
  columns: Column[];
  filled: Column[];
}

/** The rows that a correction receives, and the keys by which it compares them. */
interface Mended {
  rows: Rows;
  keys: Key[];
}

const SAMPLE = 20_000;

/** The leftmost two of the columns in which most rows differ, as in a name or an address. */
async function tellingColumns(columns: Column[], rows: Rows, job: Job): Promise<Column[]> {
  if (columns.length < 2) return [];
  const shares = columns.map(({ cell }) => sql`count(DISTINCT ${cell}) > count(*) / 2 AS ${cell}`);
  const tells = await job.row<Record<string, boolean>>(
    sql`SELECT ${sql.join(shares)} FROM (FROM (${rows.query}) LIMIT ${SAMPLE})`,
  );
  const telling = columns.filter(({ cell }) => tells[cell.text]).slice(0, 2);
  return telling.length === 2 ? telling : [];
}

/** A key that is being mended is wrong, so next month it may be another row's: it does not count by itself. */
async function* waysFor(column: Column, keys: Column[][], rows: Rows, job: Job): AsyncGenerator<Way> {
  for (const key of keys) if (!key.includes(column)) yield { columns: key, filled: key };
  const others = rows.columns.filter((other) => other !== column);
  const key = (keys[0] ?? []).filter((part) => part !== column);
  const telling = await tellingColumns(
    others.filter((other) => !key.includes(other)),
    rows,
    job,
  );
  if (telling.length > 0) yield { columns: [...key, ...telling], filled: telling };
  yield { columns: others.length > 0 ? others : [column], filled: [] };
}

const textOf = ({ cell }: Column): Sql => sql`coalesce(${cell}, '')`;

/** Takes the rows that this way picks out off `wanted`, and gives their changes. */
async function tieBy(
  way: Way,
  column: Column,
  wanted: Map<number, string>,
  { rows, keys }: Mended,
  job: Job,
): Promise<CellChange[]> {
  const isWholeRow = way.filled.length === 0;
  const compared = await comparedCells(
    keyOfChange(
      column.name,
      way.columns.map(({ name }) => name),
      keys,
    ),
    [column, ...way.columns].map((part) => ({ ...part, cell: textOf(part) })),
  );
  // Unless all its cells are needed, a row must be the only one whatever the mended cell holds.
  const parts = isWholeRow ? compared : compared.slice(1);
  const isFilled = isWholeRow || sql`NOT ${hasNullPart(way.filled)}`;
  const picked = await job.table(
    sql`SELECT ${sql.join(parts)} FROM (${rows.query}) WHERE ${isListed(sql`n`, [...wanted.keys()])} AND ${isFilled}`,
  );
  const sets = await job.db.rows<{ numbers: Iterable<number>; was: string; cells: Iterable<string> }>(sql`
    SELECT list(n::DOUBLE) AS numbers, any_value(${textOf(column)}) AS was, any_value(${textList(way.columns.map(textOf))}) AS cells
    FROM (${rows.query}) WHERE ${isAmong(parts, sql`FROM ${picked}`)}
    GROUP BY ${sql.join(parts)} HAVING count(*) <= ${isWholeRow ? wanted.size : 1} ORDER BY min(n)`);
  return sets.flatMap((set) => {
    const [numbers, cells] = [[...set.numbers], [...set.cells]];
    const [to, ...different] = new Set(numbers.map((n) => wanted.get(n)));
    if (to === undefined || different.length > 0) return [];
    for (const n of numbers) wanted.delete(n);
    const row = Object.fromEntries(way.columns.map(({ name }, i) => [name, cells[i] ?? '']));
    return { column: column.name, was: set.was, to, row };
  });
}

export function assertFew(cells: number, remedy: string): void {
  if (cells <= MOST_TIED_CELLS) return;
  const cause = `At most ${formatCount(MOST_TIED_CELLS)} cells can be corrected row by row at once.`;
  throw new SluiceError({ cause, remedy });
}

/** The rows that the correction receives, in which each of `numbers` must be one row. */
async function rowsToMend(
  target: string,
  place: FlowNode,
  column: string,
  numbers: number[],
  evaluation: Evaluation,
): Promise<Mended> {
  const { graph, job } = evaluation;
  const { rows: own, waiting, account } = await evaluation.input(place);
  const rows = await numberedAsAt(target, own, evaluation);
  if (waiting !== undefined) {
    const cause = `${column} comes from a call, and only a run has its answers.`;
    throw new SluiceError({ cause, remedy: 'Mend the value that goes into the call.' });
  }
  const several = sql`SELECT n FROM (${rows.query}) WHERE ${isListed(sql`n`, numbers)} GROUP BY n HAVING count(*) > 1`;
  if (account.added === 0 || (await job.count(several)) === 0) return { rows, keys: keysThrough(graph, place) };
  throw new SluiceError({
    cause:
      'Several rows here come from this one row, by a call or by branches that meet, and they cannot be told apart.',
    remedy: 'Choose "Always replace this value", or mend the row before they part.',
  });
}

/** Turns edits into changes that touch those rows and no other. They quote the rows as the correction receives them. */
export async function tieToRows(target: string, edits: readonly CellEdit[], evaluation: Evaluation): Promise<Tied> {
  const { job, graph } = evaluation;
  const end = nodeNamed(graph.flow, target);
  const batches = new Map<string, { at: string; name: string; wanted: Map<number, string> }>();
  for (const { at, n, column, to } of edits) {
    const key = JSON.stringify([at, column]);
    const batch = batches.get(key) ?? { at, name: column, wanted: new Map<number, string>() };
    batch.wanted.set(n, to);
    batches.set(key, batch);
  }
  const [placed, twins]: [PlacedChanges[], number[][]] = [[], []];
  for (const { at, name, wanted } of batches.values()) {
    const node = nodeNamed(graph.flow, at);
    const ownName = graph.nameBefore(end, node)(name);
    const place = correctionPlace(graph, node, ownName);
    const mended = await rowsToMend(target, place, ownName, [...wanted.keys()], evaluation);
    const { rows } = mended;
    const column = mendedColumn(rows, ownName, at);
    const present = keysOnWay(graph, place, end)
      .map((key) => presentColumns(key, rows.columns))
      .filter((key) => key !== undefined);
    let changes: CellChange[] = [];
    for await (const way of waysFor(column, present, rows, job)) {
      changes = [...changes, ...(await tieBy(way, column, wanted, mended, job))];
      if (wanted.size === 0) break;
    }
    if (changes.length > 0) placed.push({ at, column: column.name, changes });
    twins.push([...wanted.keys()]);
  }
  const { origins } = (await evaluation.input(end)).rows;
  return { placed, twins: [...new Set(twins.flat())].toSorted((a, b) => a - b).map((n) => numberInWords(origins, n)) };
}
