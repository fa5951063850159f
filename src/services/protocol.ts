import Papa from 'papaparse';
import { counted, listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { fail } from '../http/exchange';
import { cellOf, isRecord, jsonIn } from '../http/json';
import { excerpt } from '../http/secrets';
import { CATEGORIES, CATEGORY, namesOf, type ServiceDefinition } from './definition';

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

function placeOf(name: string, given: readonly string[], service: ServiceDefinition): number {
  const place = given.findIndex((other) => sameName(other, name));
  return place >= 0 ? place : broken(service, `has no column ${name}`);
}

function csvRows(service: ServiceDefinition, text: string): Cells[] {
  const { data, errors } = Papa.parse<Cells>(text, { delimiter: ',', skipEmptyLines: true });
  const [header, ...rows] = data;
  if (!header) return broken(service, 'is empty');
  const places = namesOf(service.outputColumns).map((name) => placeOf(name, header, service));
  if (errors[0]) broken(service, `is not CSV: ${errors[0].message.toLowerCase()}`);
  return rows.map((row, i) => {
    if (row.length !== header.length)
      broken(service, `has ${counted(row.length, 'cell')} in row ${i + 1}, but ${header.length} in its header`);
    return places.map((place) => row[place] ?? '');
  });
}

function jsonRows(service: ServiceDefinition, text: string): Cells[] {
  // Cells are text, so 1.50 stays as it was written.
  const items = jsonIn(text, () => false);
  if (!Array.isArray(items) || !items.every(isRecord)) return broken(service, 'is not a JSON array of objects');
  const names = namesOf(service.outputColumns);
  return items.map((item) => {
    const [keys, values] = [Object.keys(item), Object.values(item)];
    return names.map((name) => cellOf(values[placeOf(name, keys, service)]));
  });
}

/** The rows of a reply to `sent` rows, with the outputs in the definition's order. A breach of the contract fails. */
export function replyRows(service: ServiceDefinition, text: string, sent: number): Cells[] {
  const rows = service.supportsJson ? jsonRows(service, text) : csvRows(service, text);
  if (service.batchSize === 1 ? rows.length === 0 : rows.length !== sent)
    broken(service, `has ${counted(rows.length, 'row')} for the ${counted(sent, 'row')} sent`);
  const place = namesOf(service.outputColumns).indexOf(CATEGORY);
  for (const row of rows) {
    const given = row[place] ?? '';
    const spelled = given
      .trim()
      .toUpperCase()
      .replace(/^EMPTY$/, 'MISSING');
    row[place] =
      CATEGORIES.find((category) => category === spelled) ??
      broken(service, `has the ${CATEGORY} "${excerpt(given)}", which is not ${listed(CATEGORIES, 'or')}`);
  }
  return rows;
}
