import { jsonpath, type JSONValue } from 'json-p3';
import { SluiceError } from '../../errors/sluice-error';
import { sameName } from '../../expression/column';
import type { Transform } from '../../govern/call';
import { transformer } from '../../govern/transform';

/** The keys and list places that lead to a value. */
export type JsonPath = readonly (string | number)[];

const stepOf = (key: string | number): string =>
  typeof key === 'string' && /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;

export const pathOf = (place: JsonPath): string => `$${place.map(stepOf).join('')}`;

export function freshColumn(base: string, taken: readonly string[]): string {
  let name = base;
  for (let count = 2; taken.some((other) => sameName(other, name)); count++) name = `${base}_${count}`;
  return name;
}

/** How many steps of `place` lead to the row that it lies in. */
function rowDepth(rows: string, json: unknown, place: JsonPath): number {
  transformer({ rows });
  const match = jsonpath
    .query(rows, json as JSONValue)
    .nodes.find(({ location }) => location.every((key, i) => key === place[i]));
  if (match) return match.location.length;
  throw new SluiceError({
    cause: `${pathOf(place)} is not within a row, and the rows are ${rows}.`,
    remedy: 'Click a value inside one of those, or change the rows.',
  });
}

/** Makes a column of the value at `place`. If the first one lies in a list, each item of that list becomes a row. */
export function withColumn(transform: Transform, json: unknown, place: JsonPath, taken: readonly string[]): Transform {
  const { fields = {} } = transform;
  const list = Object.keys(fields).length === 0 ? place.findIndex((key) => typeof key === 'number') : -1;
  const rows = transform.rows?.trim() || (list < 0 ? undefined : `${pathOf(place.slice(0, list))}[*]`);
  const within = place.slice(rows ? rowDepth(rows, json, place) : 0);
  const path = pathOf(within);
  if (Object.values(fields).includes(path)) return transform;
  const words = within.filter((key) => typeof key === 'string');
  const name = freshColumn(words.join('_').trim() || 'Value', [...taken, ...Object.keys(fields)]);
  return { ...(rows && { rows }), fields: { ...fields, [name]: path } };
}
