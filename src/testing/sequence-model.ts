// What runs in sequence must come to, in a few lines of plain code, for the real thing to be compared with.

import type { ErrorCounts } from '../run/results';

/** The tag tells one delivered row from another. */
export interface Row {
  id: string;
  height: string;
  tag: string;
}

export interface Setting {
  mode: 'replace' | 'append' | 'incremental';
  /** Without it, the target has an update key and the path has no rule for it. */
  key?: { keep: 'none' | 'first' | 'last'; ignoreCase: boolean; numbers: boolean };
  maxErrors?: number;
  recycles: boolean;
  fixes: { column: 'id' | 'height'; was: string; to: string; row?: { id: string } }[];
}

interface Waiting {
  delivered: Row;
  edited: Row;
  run: number;
  isDiscarded?: boolean;
  /** Its errors when it was last tried, each as its rule and its record. */
  known?: string[];
}

export interface Model {
  target: (Row & { run: number })[];
  waiting: Waiting[];
  deliveries: string[];
  /** For each row number of E$ that stands for a waiting row: its tag. */
  listed: Record<number, string>;
  /** What a person has done to those rows in E$. */
  edits: Record<number, Partial<Row> | 'deleted'>;
  /** The errors that were open after the last load, and after the delivery before it, with what that load was given. */
  errors: { open: string[]; before: string[]; deleted: string[]; delivery?: string };
}

export const NO_RUNS: Model = {
  target: [],
  waiting: [],
  deliveries: [],
  listed: {},
  edits: {},
  errors: { open: [], before: [], deleted: [] },
};

export interface Expected {
  model: Model;
  ending: 'loaded' | 'stopped' | 'refused';
  counts?: Record<string, number>;
  statuses?: ErrorCounts;
}

interface Tried extends Waiting {
  n: number;
  cells: Row;
  isRecycled: boolean;
  errors: string[];
}

function compared(id: string, { key }: Setting): string {
  const number = key?.numbers && /^\d+$/.test(id) ? String(Number(id)) : id;
  return key?.ignoreCase ? number.toLowerCase() : number;
}

function fixed(row: Row, setting: Setting): Row {
  const applying = setting.fixes.filter(
    (fix) => row[fix.column] === fix.was && (!fix.row || compared(fix.row.id, setting) === compared(row.id, setting)),
  );
  return { ...row, ...Object.fromEntries(applying.map(({ column, to }) => [column, to])) };
}

function withEdits({ waiting, listed, edits }: Model): Waiting[] {
  return waiting.map((row) => {
    const edit = Object.entries(edits).find(([n]) => listed[Number(n)] === row.delivered.tag)?.[1];
    return edit === 'deleted' ? { ...row, isDiscarded: true } : { ...row, edited: { ...row.edited, ...edit } };
  });
}

/** Adds an error to each row that a key rejects. `order` puts the copy to keep first. */
function checkKey(
  rule: string,
  rows: Tried[],
  keyOf: (row: Row) => string,
  isTaken: (row: Tried) => boolean,
  order?: (a: Tried, b: Tried) => number,
): void {
  const free = rows.filter((row) => row.cells.id !== '' && !isTaken(row));
  const passing = free.filter((row) => {
    const copies = free.filter(({ cells }) => keyOf(cells) === keyOf(row.cells));
    return order ? copies.toSorted(order)[0] === row : copies.length === 1;
  });
  for (const row of rows) if (!passing.includes(row)) row.errors.push(rule);
}

/** The rows that reach the target, and those that are filtered out on the way. */
function check(rows: Tried[], { target }: Model, setting: Setting): { passed: Tried[]; filtered: number } {
  const { key, mode } = setting;
  const keyOf = ({ id }: Row): string => compared(id, setting);
  const holders = ({ cells }: Tried): Model['target'] => target.filter((row) => keyOf(row) === keyOf(cells));
  const isTooOld = (row: Tried): boolean => row.isRecycled && holders(row).some(({ run }) => run >= row.run);
  for (const row of rows) row.errors = Number(row.cells.height) > 200 ? ['H'] : [];
  if (key) {
    const keeps = key.keep !== 'none';
    const isTaken = (row: Tried): boolean => (mode === 'append' ? holders(row).length > 0 : keeps && isTooOld(row));
    const order = (a: Tried, b: Tried): number =>
      a.errors.length - b.errors.length ||
      Number(a.isRecycled) - Number(b.isRecycled) ||
      (a.n - b.n) * (key.keep === 'last' ? -1 : 1);
    checkKey('PK', rows, keyOf, isTaken, keeps ? order : undefined);
  }
  const sound = rows.filter(({ errors }) => errors.length === 0);
  const arriving = sound.filter(({ cells }) => cells.height !== '0');
  if (mode === 'incremental') checkKey('OUT', arriving, keyOf, isTooOld);
  return { passed: arriving.filter(({ errors }) => errors.length === 0), filtered: sound.length - arriving.length };
}

function loaded({ target }: Model, passed: Tried[], setting: Setting): Model['target'] {
  const rows = setting.mode === 'replace' ? [] : [...target];
  for (const { cells, run } of passed) {
    const place = rows.findIndex(({ id }) => compared(id, setting) === compared(cells.id, setting));
    rows[setting.mode === 'incremental' && place >= 0 ? place : rows.length] = { ...cells, run };
  }
  return rows;
}

/** A record is known by its key, unless a key has rejected it. Errors that are alike are numbered. */
function withIdentities(rejected: Tried[], setting: Setting): Tried[] {
  const seen: string[] = [];
  return rejected.map((row) => {
    const isOwn = row.cells.id !== '' && row.errors.every((rule) => rule === 'H');
    const record = isOwn ? compared(row.cells.id, setting) : row.delivered.tag;
    const known = row.errors.map((rule) => {
      seen.push(`${rule} ${record}`);
      return `${rule} ${record} ${seen.filter((other) => other === seen.at(-1)).length}`;
    });
    return { ...row, known };
  });
}

const recordIn = (error = ''): string => error.split(' ')[1] ?? '';

/** The model with the records of its errors under the names that they have now. The same cells go before the same key. */
function renamed(model: Model, rejected: Tried[], setting: Setting): Model {
  const { open, before, deleted } = model.errors;
  const [earlier, present] = [[...open, ...before].map(recordIn), rejected.map(({ known }) => recordIn(known?.[0]))];
  const names = new Map<string, string>();
  const byCells = ({ delivered }: Tried): string =>
    recordIn(model.waiting.find((row) => row.delivered.tag === delivered.tag)?.known?.[0]);
  for (const nameBefore of [byCells, ({ cells }: Tried) => compared(cells.id, setting)])
    for (const row of rejected) {
      const [was, now] = [nameBefore(row), recordIn(row.known?.[0])];
      const isGone = earlier.includes(was) && !present.includes(was) && !names.has(was);
      if (isGone && !earlier.includes(now) && ![...names.values()].includes(now)) names.set(was, now);
    }
  const named = (errors: string[]): string[] =>
    errors.map((error) => error.replace(/(?<= )\S+/, (record) => names.get(record) ?? record));
  return { ...model, errors: { ...model.errors, open: named(open), before: named(before), deleted: named(deleted) } };
}

function followed(
  { errors }: Model,
  waiting: Waiting[],
  deletedRows: Waiting[],
  delivery: string,
): Pick<Model, 'errors'> & { statuses: ErrorCounts } {
  const isRerun = delivery !== '' && delivery === errors.delivery;
  const before = isRerun ? errors.before : errors.open;
  const present = waiting.flatMap(({ known = [] }) => known);
  const gone = before.filter((error) => !present.includes(error));
  const deletedNow = deletedRows.flatMap(({ known = [] }) => known);
  const deleted = gone.filter((error) => deletedNow.includes(error) || (isRerun && errors.deleted.includes(error)));
  // The target's own key sees no row that a rule has rejected.
  const isUnchecked = (error: string): boolean =>
    error.startsWith('OUT') && present.some((other) => recordIn(other) === recordIn(error));
  const open = [...present, ...gone.filter((error) => !deleted.includes(error) && isUnchecked(error))];
  const fresh = open.filter((error) => !before.includes(error)).length;
  const fixed = gone.filter((error) => !open.includes(error)).length - deleted.length;
  return {
    errors: { open, before, deleted, delivery },
    statuses: { new: fresh, open: open.length - fresh, fixed, accepted: 0, closed: deleted.length },
  };
}

export function expectedOf(
  model: Model,
  delivery: Row[],
  setting: Setting,
  run: number,
  appendAgain: boolean,
): Expected {
  const { mode, recycles, key, maxErrors = Infinity } = setting;
  const signature = delivery.map(({ tag }) => tag).join();
  if (mode === 'append' && !key && !appendAgain && model.deliveries.includes(signature))
    return { model, ending: 'refused' };

  const records = recycles ? withEdits(model) : model.waiting;
  const kept = records.filter(({ isDiscarded }) => !(recycles && isDiscarded));
  const earlierOf = ({ tag }: Row): Waiting | undefined => kept.find(({ delivered }) => delivered.tag === tag);
  const fresh = delivery.map((row) => ({ delivered: row, edited: (recycles && earlierOf(row)?.edited) || row, run }));
  const keyOf = ({ edited }: Waiting): string => compared(fixed(edited, setting).id, setting);
  const isSuperseded = (row: Waiting): boolean =>
    fresh.some(
      (other) => other.delivered.tag === row.delivered.tag || (keyOf(row) !== '' && keyOf(other) === keyOf(row)),
    );
  const open = mode === 'replace' ? [] : kept.filter((row) => !isSuperseded(row));
  const rows = [...fresh, ...(recycles ? open : [])].map((row, i): Tried => ({
    ...row,
    n: i + 2,
    cells: fixed(row.edited, setting),
    isRecycled: i >= fresh.length,
    errors: [],
  }));
  const { passed, filtered } = check(rows, model, setting);
  const rejected = withIdentities(
    rows.filter(({ errors }) => errors.length > 0),
    setting,
  );
  const counts = {
    read: fresh.length,
    recycled: rows.length - fresh.length,
    passed: passed.length,
    rejected: rejected.length,
    filtered,
    superseded: recycles ? kept.length - open.length : 0,
    discarded: records.length - kept.length,
  };
  const listing = (some: Tried[]): Model['listed'] =>
    Object.fromEntries(some.map(({ n, delivered }) => [n, delivered.tag]));
  const isEmptying = mode === 'replace' && delivery.length === 0 && model.target.length > 0;
  if (isEmptying || rejected.reduce((sum, { errors }) => sum + errors.length, 0) > maxErrors) {
    const shown = [...rejected.filter((row) => earlierOf(row.delivered)), ...passed.filter((row) => row.isRecycled)];
    return {
      model: { ...model, waiting: records, listed: recycles ? listing(shown) : {}, edits: {} },
      ending: 'stopped',
      counts,
    };
  }
  const isDelivered = delivery.length > 0 && (recycles || passed.length > 0);
  const waiting = [...rejected, ...(recycles ? [] : open)];
  const deleted = records.filter((row) => !kept.includes(row));
  const { statuses, errors } = followed(renamed(model, rejected, setting), waiting, deleted, signature);
  const next = {
    errors,
    target: loaded(model, passed, setting),
    waiting: waiting.map(({ delivered, edited, run: own, known }) => ({ delivered, edited, run: own, known })),
    deliveries: [...model.deliveries, ...(isDelivered ? [signature] : [])],
    listed: listing(rejected),
    edits: {},
  };
  return { model: next, ending: 'loaded', counts, statuses };
}
