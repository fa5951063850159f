import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { nameKey } from '../../expression/column';
import type { StoredFile } from '../../files/disk';
import { unguarded, unguardedText } from '../../files/formulas';
import type { LoadedFile } from '../../files/table';
import { asCells, cellAt } from '../../nodes/rows';
import { dataNames, ODI_COLUMNS, SOURCE_COLUMN } from '../error-table/error-table';
import type { Job } from '../jobs/job';
import { type ChangedErrors, fromFile, IS_REJECTION, type LedgerTable } from './format';
import { isDamage, isRespelling } from './respelling';

/** What people did to an error table. */
export interface Edits {
  /** The rejected rows that Sluice did not list there, with the fields of the ledger's `edits`. */
  added?: LedgerTable;
  differences?: {
    /** `row_id, n, name, now, is_agreed` of each changed cell; it is agreed if all the row's copies have it. */
    cells: Sql;
    /** The `row_id` of each row that has no line left. */
    deleted: Sql;
    /** `n, name, was, now, is_edit` of each change that saving alone could have made. In a blamed cell it may be a mend. */
    respelled: Sql;
  };
}

/** The lines of a worksheet, without the header. */
const SHEET_LINES = 1_048_575;
const PAGE = 50_000;

function refuse(cause: string, remedy: string): never {
  throw new SluiceError({ cause, remedy });
}

const orStartOver = ({ name }: StoredFile): string => `Or delete ${name}: its rows then wait as they were.`;

export function refuseUnlikeCopies({ name }: StoredFile, row: string): never {
  refuse(
    `In ${name}, the copies of row ${row} were edited differently, so it is unclear which to recycle.`,
    'Make them the same, or delete all but one. If one is meant as a new row, clear its ODI_PK and ODI_ROW_ID.',
  );
}

/** `query` has ODI's columns under plain names. `places` says where in the file each of `names` is. */
type Listed = LedgerTable & { places: number[] };

/** `delivered` are the source's columns, of which E$ numbers any that is named like one of ODI's. */
function listedIn({ rows, facts }: LoadedFile, delivered: string[]): Listed {
  const headers = facts.headers.map(unguardedText);
  const odi = (name: string): Sql => {
    const place = headers.findIndex((header) => nameKey(header) === nameKey(name));
    return place < 0 ? sql`NULL::VARCHAR` : sql`nullif(trim(${unguarded(cellAt(place))}), '')`;
  };
  const ownNames = new Map(dataNames(delivered).map((name, i) => [nameKey(name), delivered[i]]));
  const places = headers.flatMap((header, place) => (ODI_COLUMNS.includes(header.toUpperCase()) ? [] : place));
  const isRowless = sql`${odi('ODI_CONS_TYPE')} = 'RC' AND ${odi('ODI_ROW_ID')} IS NULL`;
  const query = sql`
    SELECT k, n AS line, ${odi('ODI_ROW_ID')} || coalesce(' of ' || ${odi(SOURCE_COLUMN)}, '') AS number, upper(${odi('ODI_ERR_TYPE')}) AS type, ${odi('ODI_PK')} AS guid,
      ${odi('ODI_CONS_NAME')} AS node, CASE WHEN ${isRowless} THEN 'TC' ELSE ${odi('ODI_CONS_TYPE')} END AS constraint_type, ${odi('ODI_SESS_NO')} AS session,
      ${asCells([...places.map(cellAt), sql`NULL`])}
    FROM (${rows})`;
  return { query, places, names: places.map((place) => ownNames.get(nameKey(headers[place]!)) ?? headers[place]!) };
}

async function loadChanged(file: StoredFile, job: Job): Promise<LoadedFile> {
  const loaded = await job.load(file, { quote: '"', escape: '"', footerRows: 0 }).catch((error: unknown) => {
    if (!(error instanceof SluiceError) || error.outcome === 'failed') throw error;
    refuse(error.problem.cause, `Save it as CSV in UTF-8, with its header. ${orStartOver(file)}`);
  });
  if (loaded.facts.unreadable > 0) {
    const { n } = await job.row<{ n: number }>(sql`SELECT min(n)::DOUBLE AS n FROM (${loaded.unreadableRows})`);
    refuse(`Row ${n} of ${file.name} cannot be read, so it cannot be recycled.`, `Mend that row. ${orStartOver(file)}`);
  }
  if (!loaded.facts.headers.some((header) => /^ODI_(ROW_ID|PK)$/i.test(header)))
    refuse(
      `${file.name} has no column ODI_ROW_ID, so its rows cannot be told apart.`,
      `Put it back. ${orStartOver(file)}`,
    );
  return loaded;
}

/** A copy that had stayed open while a later run went by would bring loaded rows back, and drop newer ones. */
async function assertOfRun({ file, session }: ChangedErrors, { query }: Listed, job: Job): Promise<void> {
  const { line, other } = await job.row<{ line: number | null; other: string }>(sql`
    SELECT min(line)::DOUBLE AS line, arg_min(session, line) AS other FROM (${query})
    WHERE TRY_CAST(session AS DOUBLE) <> ${session}`);
  if (line === null) return;
  refuse(
    `Row ${line} of ${file.name} is from run ${other}, but the latest error table is that of run ${session}.`,
    'Move the file away and run again, which loses no waiting row. Then make the edits in the new table.',
  );
}

/** `was, now, is_damage` of those of `pairs` that saving alone makes. */
async function respellings(pairs: Sql, job: Job): Promise<Sql> {
  const count = await job.count(sql`FROM ${pairs}`);
  async function* pages(): AsyncGenerator<string[][]> {
    for (let first = 0; first < count; first += PAGE) {
      const page = await job.db.rows<{ place: string; was: string; now: string }>(
        sql`SELECT rowid::VARCHAR AS place, was, now FROM ${pairs} WHERE rowid >= ${first} AND rowid < ${first + PAGE}`,
      );
      yield page
        .filter(({ was, now }) => isRespelling(was, now))
        .map(({ place, was, now }) => [place, String(isDamage(was, now))]);
    }
  }
  const found = await job.stored(2, pages, `respellings ${pairs.text}`);
  return sql`SELECT was, now, c1::BOOLEAN AS is_damage FROM ${pairs} AS pair JOIN (${found}) ON pair.rowid = c0::BIGINT`;
}

/** `paired` are the lines of `now`, each with `twin`, its line in `written`. */
async function differencesOf(written: Listed, now: Listed, paired: Sql, job: Job): Promise<Edits['differences']> {
  const shared = written.names.flatMap((name, i) => {
    const j = now.names.findIndex((other) => nameKey(other) === nameKey(name));
    const [was, typed] = [sql`coalesce(${unguarded(sql`w.${cellAt(i)}`)}, '')`, sql`coalesce(p.${cellAt(j)}, '')`];
    // A workbook has its cells without the guard of a CSV.
    const is = sql`CASE WHEN ${typed} = ${was} THEN ${typed} ELSE ${unguarded(typed)} END`;
    return j < 0 ? [] : { name, place: String(written.places[i]), was, is };
  });
  const list = (key: keyof (typeof shared)[number]): Sql =>
    sql`[${sql.join(shared.map((one) => one[key]))}]::VARCHAR[]`;
  const all = await job.table(sql`
    SELECT * FROM (
      SELECT row_id, number, type, unnest(${list('name')}) AS name, unnest(${list('place')}) AS place,
        unnest(olds) AS was, unnest(news) AS now
      FROM (
        SELECT row_id, w.number, w.type, ${list('was')} AS olds, ${list('is')} AS news
        FROM ${paired} AS p JOIN (${written.query}) AS w ON w.k = twin) WHERE olds <> news)
    WHERE was <> now`);
  // Another spelling does not mend a key that is repeated: it would load the record twice.
  const blamed = sql`SELECT row_id, unnest(string_split(marks, ',')) AS place FROM (${written.query}) WHERE constraint_type NOT IN ('PK', 'AK')`;
  const pairs = await job.table(sql`SELECT DISTINCT was, now FROM ${all}`);
  const respelled = await job.table(sql`
    SELECT DISTINCT row_id, place, number AS n, name, was, now, NOT is_damage AND (row_id, place) IN (${blamed}) AS is_edit
    FROM ${all} JOIN (${await respellings(pairs, job)}) USING (was, now)`);
  const left = sql`SELECT row_id, w.type FROM ${paired} JOIN (${written.query}) AS w ON w.k = twin`;
  const cells = await job.table(sql`
    SELECT row_id, any_value(number) AS n, name, any_value(now) AS now,
      count(DISTINCT now) = 1 AND count(*) FILTER (type = 'F') IN (0, any_value(copies)) AS is_agreed
    FROM ${all} ANTI JOIN (FROM ${respelled} WHERE NOT is_edit) USING (row_id, place, now)
    JOIN (SELECT row_id, count(*) FILTER (type = 'F') AS copies FROM (${left}) GROUP BY row_id) USING (row_id)
    GROUP BY row_id, name`);
  const deleted = await job.table(sql`SELECT row_id FROM (${written.query}) EXCEPT SELECT row_id FROM (${left})`);
  return { cells, deleted, respelled };
}

/** `keepers` are the rules that keep one of the rows which share a key. */
async function addedRows(
  { file, session }: ChangedErrors,
  { query, names }: LedgerTable,
  keepers: readonly string[],
  job: Job,
): Promise<LedgerTable | undefined> {
  const { line } = await job.row<{ line: number | null }>(
    sql`SELECT min(line)::DOUBLE AS line FROM (${query}) WHERE coalesce(type, '') NOT IN ('F', 'S', 'W')`,
  );
  if (line !== null)
    refuse(
      `Row ${line} of ${file.name} does not say in ODI_ERR_TYPE whether it was rejected.`,
      'Type F there to have it recycled, or delete the row.',
    );
  const cells = names.map((_, i) => unguarded(cellAt(i)));
  // Nothing says when the winner of a copy that lost was delivered, so the copy is as old as any row.
  const lost = sql`bool_or(list_contains([${sql.join(keepers)}]::VARCHAR[], node))`;
  const rows = await job.table(sql`
    SELECT ${`${session}+`} || label AS row_id, label, CASE WHEN ${lost} THEN 0 ELSE ${session} END AS delivered_run,
      ${session} AS listed_run, coalesce(TRY_CAST(label AS BIGINT), min(line)) AS n, false AS is_discarded,
      ${sql.join(names.map((_, i) => cellAt(i)))}
    FROM (SELECT coalesce(number, 'line ' || line) AS label, line, node, ${asCells(cells)} FROM (${query}) WHERE ${IS_REJECTION})
    GROUP BY label, ${sql.join(names.map((_, i) => cellAt(i)))}`);
  const { label } = await job.row<{ label: string | null }>(
    sql`SELECT min(label) AS label FROM (SELECT label FROM ${rows} GROUP BY label HAVING count(*) > 1)`,
  );
  if (label !== null) refuseUnlikeCopies(file, label);
  return (await job.count(sql`FROM ${rows}`)) > 0 ? { query: sql`FROM ${rows}`, names } : undefined;
}

/** Compares an error table with what Sluice wrote. A line is known by its ODI_PK, or else its row number. */
export async function readEdits(
  changed: ChangedErrors,
  delivered: string[],
  keepers: readonly string[],
  job: Job,
): Promise<Edits> {
  const { file } = changed;
  const loaded = await loadChanged(file, job);
  const now = listedIn(loaded, delivered);
  if (now.names.length === 0) refuse(`${file.name} has no column of data.`, `Put them back. ${orStartOver(file)}`);
  if (!changed.written) return { added: await addedRows(changed, now, keepers, job) };

  const original = await job.load(changed.written.file, 'own');
  if (loaded.facts.read === SHEET_LINES && original.facts.read > SHEET_LINES)
    refuse(
      `${file.name} ends after ${formatCount(SHEET_LINES)} rows, so a spreadsheet has cut off the rest.`,
      `Edit it in a text editor. ${orStartOver(file)}`,
    );
  await assertOfRun(changed, now, job);
  const [listed, lines] = [listedIn(original, delivered), await fromFile('lines', changed.written.lines, job)];
  const written = { ...listed, query: sql`FROM (${listed.query}) JOIN (${lines.query}) USING (k)` };
  const paired = await job.table(sql`
    SELECT p.*, coalesce(same.k, first) AS twin FROM (${now.query}) AS p
    LEFT JOIN (${listed.query}) AS same ON same.guid = p.guid
    LEFT JOIN (SELECT number, type, min(k) AS first FROM (${listed.query}) GROUP BY ALL) AS alike
      ON alike.number = p.number AND alike.type = CASE WHEN p.type IN ('S', 'W') THEN p.type ELSE 'F' END`);
  return {
    added: await addedRows(changed, { ...now, query: sql`FROM ${paired} WHERE twin IS NULL` }, keepers, job),
    differences: await differencesOf(written, now, paired, job),
  };
}
