import Papa from 'papaparse';
import { counted, listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { fail } from '../http/exchange';
import { cellOf, isRecord, jsonIn } from '../http/json';
import { excerpt } from '../http/secrets';
import { CATEGORIES, CATEGORY, namesOf, type ServiceDefinition } from './definition';
import { firstMisplaced } from './echo';

export type Cells = string[];

const broken = ({ name }: ServiceDefinition, how: string): never =>
  fail(`The reply of ${name} ${how}.`, 'Mend the service, or its definition.');

/** Rows of inputs, in the definition's order, as a request's body. */
export function requestText({ inputColumns, supportsJson }: ServiceDefinition, rows: readonly Cells[]): string {
  const names = namesOf(inputColumns);
  if (supportsJson)
    return JSON.stringify(rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]]))));
  // A lone empty cell would be an empty line, which CSV readers skip.
  return Papa.unparse([...rows], { newline: '\n', quotes: (cell) => cell === '' && names.length === 1 });
}

/** A reply as it came: its columns' names, and its rows. */
interface Table {
  header: string[];
  rows: Cells[];
}

const placeIn = (header: readonly string[], name: string): number => header.findIndex((other) => sameName(other, name));

function assertOutputs(service: ServiceDefinition, header: readonly string[]): void {
  const missing = namesOf(service.outputColumns).find((name) => placeIn(header, name) < 0);
  if (missing) broken(service, `has no column ${missing}`);
}

function csvTable(service: ServiceDefinition, text: string): Table {
  const { data, errors } = Papa.parse<Cells>(text, { delimiter: ',', skipEmptyLines: true });
  const [header, ...rows] = data;
  if (!header) return broken(service, 'is empty');
  assertOutputs(service, header);
  if (errors[0]) broken(service, `is not CSV: ${errors[0].message.toLowerCase()}`);
  for (const [i, row] of rows.entries())
    if (row.length !== header.length)
      broken(service, `has ${counted(row.length, 'cell')} in row ${i + 1}, but ${header.length} in its header`);
  return { header, rows };
}

function jsonTable(service: ServiceDefinition, text: string): Table {
  // Cells are text, so 1.50 stays as it was written.
  const items = jsonIn(text, () => false);
  if (!Array.isArray(items) || !items.every(isRecord)) return broken(service, 'is not a JSON array of objects');
  const isEchoed = (name: string): boolean => items.some((item) => placeIn(Object.keys(item), name) >= 0);
  const header = [...namesOf(service.outputColumns), ...namesOf(service.inputColumns).filter(isEchoed)];
  const rows = items.map((item) => {
    const [keys, values] = [Object.keys(item), Object.values(item)];
    assertOutputs(service, keys);
    return header.map((name) => cellOf(values[placeIn(keys, name)] ?? null));
  });
  return { header, rows };
}

const cellsAt = (rows: readonly Cells[], places: number[]): Cells[] =>
  rows.map((row) => places.map((place) => row[place] ?? ''));

/** Answers are tied to rows by their order alone, so a reply that echoes its inputs is held to them. */
function assertInOrder(service: ServiceDefinition, { header, rows }: Table, sent: readonly Cells[]): void {
  const places = namesOf(service.inputColumns).map((name) => placeIn(header, name));
  const inputs = places.flatMap((place, input) => (place < 0 ? [] : input));
  if (inputs.length === 0) return;
  const echoed = cellsAt(
    rows,
    places.filter((place) => place >= 0),
  );
  const misplaced = firstMisplaced(cellsAt(sent, inputs), echoed);
  if (misplaced < 0) return;
  fail(
    `The reply of ${service.name} is out of order: its row ${misplaced + 1} has the inputs of another of the ${counted(sent.length, 'row')} sent.`,
    'Have the service answer in the order of the request, and leave any in_ column as it came.',
  );
}

/**
 * The rows of a reply, with the outputs in the definition's order. A breach of the contract fails, and `hide` takes
 * secrets out of what that quotes.
 */
export function replyRows(
  service: ServiceDefinition,
  text: string,
  sent: readonly Cells[],
  hide = (quoted: string): string => quoted,
): Cells[] {
  const table = service.supportsJson ? jsonTable(service, text) : csvTable(service, text);
  const { length } = table.rows;
  if (service.batchSize === 1 ? length === 0 : length !== sent.length)
    broken(service, `has ${counted(length, 'row')} for the ${counted(sent.length, 'row')} sent`);
  if (sent.length > 1) assertInOrder(service, table, sent);
  const rows = cellsAt(
    table.rows,
    namesOf(service.outputColumns).map((name) => placeIn(table.header, name)),
  );
  const place = namesOf(service.outputColumns).indexOf(CATEGORY);
  for (const row of rows) {
    const given = row[place] ?? '';
    const spelled = given
      .trim()
      .toUpperCase()
      .replace(/^EMPTY$/, 'MISSING');
    row[place] =
      CATEGORIES.find((category) => category === spelled) ??
      broken(service, `has the ${CATEGORY} "${excerpt(hide(given))}", which is not ${listed(CATEGORIES, 'or')}`);
  }
  return rows;
}
