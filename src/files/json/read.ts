import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import type { Reading } from '../chunks';
import type { StoredFile } from '../disk';
import { type Grid, type GridRecord, sheetNamed } from '../grid';
import { columnNames } from '../header';
import { emptyFile, MAX_RECORD_BYTES, MB, recordTooLong } from '../limits';
import { textChunks, textLines } from '../text';
import type { TypedNumbers } from '../typed-numbers';
import { RecordBuilder } from './records';
import { type Visitor, Walker } from './walker';

const NOBODY: Visitor = { open() {}, close() {}, value() {} };
const DEEPEST = 1000;
/** A record has a cell for every key of the file, so a batch of short records can be far larger than its text. */
const PIECE = 8192;

const piecesOf = (text: string): string[] =>
  Array.from({ length: Math.ceil(text.length / PIECE) }, (_, i) => text.slice(i * PIECE, (i + 1) * PIECE));

const tooDeep = (fileName: string): SluiceError =>
  new SluiceError({
    cause: `${fileName} is nested more than ${formatCount(DEEPEST)} levels deep.`,
    remedy: 'Export it as a list with one object for each row.',
  });

/** Finds the mistake by walking again a line at a time, which is too slow for the first walk. */
async function mistakeIn(file: StoredFile, encoding: string, job: Reading): Promise<SluiceError> {
  const walker = new Walker(NOBODY);
  let line = 1;
  const refusal = (trouble: string, remedy: string): SluiceError =>
    new SluiceError({
      cause: `${file.name} is not valid JSON: ${trouble} line ${formatCount(line)}.`,
      remedy,
    });
  for await (const text of textChunks(file, encoding, { ...job, onProgress: undefined })) {
    for (const part of text.split(/(?<=\n)/)) {
      if (!walker.write(part)) return refusal('there is a mistake in', 'Mend the file there, or export it again.');
      if (part.endsWith('\n')) line++;
    }
  }
  return refusal('it breaks off at', 'Its end is missing, so copy or export it again.');
}

/** Walks the whole document, and yields after each piece of it. */
async function* walk(file: StoredFile, encoding: string, visitor: Visitor, job: Reading): AsyncGenerator<void> {
  const walker = new Walker(visitor);
  for await (const text of textChunks(file, encoding, { ...job, chunkBytes: job.chunkBytes ?? MB / 2 })) {
    for (const piece of piecesOf(text)) {
      if (!walker.write(piece)) throw await mistakeIn(file, encoding, job);
      if (walker.unfinished > MAX_RECORD_BYTES) throw recordTooLong(file.name);
      if (walker.deepest > DEEPEST) throw tooDeep(file.name);
      yield;
    }
  }
  if (!walker.end()) throw await mistakeIn(file, encoding, job);
  yield;
}

/** Passes on the items of each list that lies within objects only, to the visitor that its path of keys is given. */
function inLists(visitorFor: (path: string) => Visitor | undefined): Visitor {
  const keys: string[] = [];
  let depth = 0;
  let items: Visitor | undefined;
  return {
    open(isList, key) {
      if (depth > 0) items?.open(isList, key);
      else if (isList) items = visitorFor([...keys, key].slice(1).join('.'));
      else keys.push(key ?? '');
      if (depth > 0 || isList) depth++;
    },
    close(isList) {
      if (depth === 0) keys.pop();
      else if (--depth > 0) items?.close(isList);
    },
    value(text, isString, key) {
      if (depth > 0) items?.value(text, isString, key);
    },
  };
}

/** Where pandas has the rows, in its layouts `table` and `split`. */
const DATA = 'data';
/** Where pandas, databases and spreadsheet services have rows that are lists. */
const ROWS = /^(data|rows|values)$/;

interface Survey {
  /** How many objects each list holds, by its path. */
  lists: Map<string, number>;
  tops: number;
  hasPlainValue: boolean;
  /** The list of lists at the top that holds the rows. */
  rows?: string;
  /** What the lists at the top that are called `columns` and `index` name. */
  labels: { columns: string[]; index: string[] };
}

async function survey(file: StoredFile, encoding: string, job: Reading): Promise<Survey> {
  const found: Survey = { lists: new Map(), tops: 0, hasPlainValue: false, labels: { columns: [], index: [] } };
  let depth = 0;
  const counter = inLists((path) => {
    const itemDepth = depth;
    const labels = path === 'columns' || path === 'index' ? found.labels[path] : undefined;
    if (path === DATA) found.lists.set(path, 0);
    return {
      ...NOBODY,
      open(isList) {
        if (depth !== itemDepth + 1) return;
        if (!isList) found.lists.set(path, (found.lists.get(path) ?? 0) + 1);
        else if (ROWS.test(path)) found.rows ??= path;
      },
      value(text, isString, key) {
        if (depth === itemDepth + (key === 'name' ? 2 : 1)) labels?.push(isString || text !== 'null' ? text : '');
      },
    };
  });
  const visitor: Visitor = {
    open(isList, key) {
      counter.open(isList, key);
      if (depth++ === 0) found.tops++;
    },
    close(isList) {
      counter.close(isList);
      depth--;
    },
    value(text, isString, key) {
      counter.value(text, isString, key);
      found.hasPlainValue ||= depth === 1;
    },
  };
  for await (const _ of walk(file, encoding, visitor, { ...job, onProgress: undefined }));
  return found;
}

/** Makes objects of the lists that it visits. An index that only counts the rows from 0 says nothing, and is left out. */
function labelled(builder: Visitor, { columns, index }: Survey['labels']): Visitor {
  const hasIndex = index.some((label, row) => label !== String(row));
  const names = columnNames([...columns, 'index'], columns.length + 1);
  const indexName = names.pop();
  let [depth, row, column] = [0, 0, 0];
  const keyOf = (key: string | undefined): string | undefined =>
    depth === 1 ? (names[column++] ?? `column_${column}`) : key;
  return {
    open(isList, key) {
      builder.open(isList && depth > 0, keyOf(key));
      if (depth++ > 0) return;
      column = 0;
      if (hasIndex) builder.value(index[row++] ?? '', true, indexName);
    },
    close: (isList) => builder.close(--depth > 0 && isList),
    value: (text, isString, key) => builder.value(text, isString, keyOf(key)),
  };
}

/** A list of records, alone or within an object. Of several lists, `sheet` names one; by default it is the longest. */
export async function openJson(
  file: StoredFile,
  encoding: string,
  sheet: string | undefined,
  numbers: TypedNumbers,
  job: Reading,
): Promise<Grid> {
  const grid: Grid = { layout: { format: 'json', encoding }, names: [], numbers, batches: batches() };
  const builder = new RecordBuilder(grid);
  const itemsOf = (wanted: string, visitor: Visitor = builder): Visitor =>
    inLists((path) => (path === wanted ? visitor : undefined));

  async function chooseVisitor(): Promise<Visitor> {
    if (/^\s*\[/.test(new TextDecoder(encoding).decode(await file.read(0, 16_384)))) return itemsOf('');
    const { lists, tops, hasPlainValue, rows, labels } = await survey(file, encoding, job);
    const hasNoObjects = lists.get(DATA) === 0;
    if (tops === 1 && rows && labels.columns.length > 0) return itemsOf(rows, labelled(builder, labels));
    if (tops === 1 && hasNoObjects && labels.columns.length > 0) throw emptyFile(file.name);
    if (lists.has(DATA) && lists.has('schema.fields')) lists.delete('schema.fields');
    else if (hasNoObjects) lists.delete(DATA);
    if (tops === 1 && rows && lists.size === 0) return itemsOf(rows);
    if (tops > 1 || (lists.size === 0 && hasPlainValue)) return builder;
    const [longest] = [...lists].sort((a, b) => b[1] - a[1]);
    if (longest === undefined) {
      throw new SluiceError({
        cause: `${file.name} holds no list of records.`,
        remedy: 'Export it as a list with one object for each row, such as [{"id": 1}, {"id": 2}].',
      });
    }
    grid.layout.sheets = [...lists.keys()];
    grid.layout.sheet = sheet === undefined ? longest[0] : sheetNamed(file.name, grid.layout.sheets, sheet);
    return itemsOf(grid.layout.sheet);
  }

  async function* batches(): AsyncGenerator<GridRecord[]> {
    let count = 0;
    for await (const _ of walk(file, encoding, await chooseVisitor(), job)) {
      if (builder.unfinished > MAX_RECORD_BYTES) throw recordTooLong(file.name);
      const records = builder.take();
      count += records.length;
      yield records;
    }
    if (count === 0) throw emptyFile(file.name);
  }
  return grid;
}

export function openJsonLines(file: StoredFile, encoding: string, numbers: TypedNumbers, job: Reading): Grid {
  const grid: Grid = { layout: { format: 'jsonl', encoding }, names: [], numbers, batches: batches() };
  const builder = new RecordBuilder(grid, 'an object');
  let line = 0;

  function recordOf(text: string): GridRecord {
    line++;
    if (text.trim() === '') return { cells: [] };
    const known = grid.names!.length;
    const walker = new Walker(builder);
    const isWhole = piecesOf(text).every((piece) => walker.write(piece) && walker.deepest <= DEEPEST);
    if (walker.deepest > DEEPEST) throw tooDeep(file.name);
    const [record, ...more] = isWhole && walker.end() ? builder.take() : [];
    if (record && more.length === 0) return record;
    builder.reset(known);
    return { unreadable: `Line ${formatCount(line)} is not one whole JSON object: ${text}` };
  }

  async function* batches(): AsyncGenerator<GridRecord[]> {
    for await (const lines of textLines(file, encoding, job)) yield lines.map(recordOf);
  }
  return grid;
}
