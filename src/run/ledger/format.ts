import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import type { StoredFile } from '../../files/disk';
import type { OutputTable } from '../../files/table';
import { asCells, cellAt } from '../../nodes/rows';
import type { Job } from '../jobs/job';

/** The first columns of each of a ledger's files, with their types. Columns of data follow. */
const FIELDS = {
  /**
   * Each error that the last load listed or left open. `was_open` is about the delivery before, with which a rerun compares.
   * One that has a `row_id` comes with its row as delivered, and `listed_run` is the last load that found it, in row `n`.
   * The type `A` is an error that an exception, its `cover`, let pass, and `D` one whose row a person deleted.
   */
  errors: {
    error_id: 'VARCHAR',
    status: 'VARCHAR',
    was_open: 'BOOLEAN',
    first_run: 'INTEGER',
    first_seen: 'VARCHAR',
    record_id: 'VARCHAR',
    record: 'VARCHAR',
    rule_id: 'VARCHAR',
    cover: 'VARCHAR',
    row_id: 'VARCHAR',
    delivered_run: 'INTEGER',
    listed_run: 'INTEGER',
    n: 'BIGINT',
    type: 'VARCHAR',
    node: 'VARCHAR',
    constraint_type: 'VARCHAR',
    blamed: 'VARCHAR',
    message: 'VARCHAR',
  },
  /** The waiting rows that people have edited, added or deleted in E$, as they left them. */
  edits: { row_id: 'VARCHAR', delivered_run: 'INTEGER', listed_run: 'INTEGER', n: 'BIGINT', is_discarded: 'BOOLEAN' },
  /** The run that delivered the target's row with each key, as far back as any row waits. */
  keys: { delivered_run: 'INTEGER' },
  /** For each line of E$: its offending cells, and its row. */
  lines: { marks: 'VARCHAR', row_id: 'VARCHAR' },
};

export type LedgerPart = keyof typeof FIELDS;

/** It keeps a column of data apart from a field of the same name. */
const DATA = 'cell.';

/** Parts the names in `blamed`. */
export const NAME_SEPARATOR = '\u001F';

/** `query` has a part's fields, and `c0, c1, ...` for `names`. */
export interface LedgerTable {
  query: Sql;
  names: string[];
}

/** E$ as a person left it, in whichever format they changed. */
export interface ChangedErrors {
  file: StoredFile;
  /** The run that wrote it. */
  session: number;
  /** Without these, all its rejected rows are new to the ledger. */
  written?: { file: StoredFile; lines: StoredFile };
}

/** All the files that one load was given, and the first run that had them. */
export interface KnownDelivery {
  /** Missing where there are no rows from files, so that no run is a rerun. */
  signature?: string;
  session: number;
}

export interface StoredLedger extends Partial<Record<'errors' | 'edits' | 'keys', StoredFile>> {
  /** The last run that loaded the target, or 0. */
  loadedIn: number;
  /** The target's rows that `keys` lacks count as delivered by this run. */
  undatedRun: number;
  /** What that load was given. */
  delivery?: KnownDelivery;
  changed(): Promise<ChangedErrors | undefined>;
}

export const fieldsOf = (part: LedgerPart): Sql => sql.raw(Object.keys(FIELDS[part]).join(', '));

/** A query for no rows, with a part's fields. */
export const noRowsOf = (part: LedgerPart): Sql =>
  sql`SELECT 0::BIGINT AS k, ${sql.raw(
    Object.entries(FIELDS[part])
      .map(([name, type]) => `NULL::${type} AS ${name}`)
      .join(', '),
  )} LIMIT 0`;

/** Of an error, or a line of E$: whether it keeps a row out that could be tried again. */
export const IS_REJECTION = sql`(type = 'F' AND coalesce(constraint_type, '') NOT IN ('RD', 'TC'))`;

export function toFile(part: LedgerPart, { query, names }: LedgerTable): OutputTable {
  const fields = Object.keys(FIELDS[part]).map((name) => ({ name, cell: sql`${sql.raw(name)}::VARCHAR` }));
  return { query, columns: [...fields, ...names.map((name, i) => ({ name: DATA + name, cell: cellAt(i) }))] };
}

/** Its query also has `k`, the place of a line. */
export async function fromFile(part: LedgerPart, file: StoredFile, job: Job): Promise<LedgerTable> {
  const fields = Object.entries(FIELDS[part]);
  const { rows, facts } = await job.load(file, 'own');
  if (facts.unreadable > 0 || fields.some(([name], i) => facts.headers[i] !== name)) {
    const remedy = 'Restore it from a backup. Or delete its folder, and the rows in the error table count as waiting.';
    throw new SluiceError({ cause: `${file.name}, which is part of its ledger, is damaged.`, remedy });
  }
  const names = facts.headers.slice(fields.length).map((header) => header.slice(DATA.length));
  const typed = fields.map(([name, type], i) => sql`${cellAt(i)}::${sql.raw(type)} AS ${sql.raw(name)}`);
  const cells = names.length > 0 ? [asCells(names.map((_, i) => cellAt(fields.length + i)))] : [];
  return { query: sql`SELECT k, ${sql.join([...typed, ...cells])} FROM (${rows})`, names };
}
