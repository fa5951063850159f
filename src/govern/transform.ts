import { jsonpath, JSONPathError, type JSONPathQuery, type JSONValue } from 'json-p3';
import { SluiceError } from '../errors/sluice-error';
import { cellOf } from '../http/json';
import type { Transform } from './call';

function compiled(path: string): JSONPathQuery {
  const refuse = (why: string): never => {
    const remedy = 'Write it like $.items[*] or $.Name.';
    throw new SluiceError({ field: 'transform', cause: `"${path}" is no JSONPath: ${why}.`, remedy });
  };
  try {
    return path.trim() ? jsonpath.compile(path.trim()) : refuse('it is empty');
  } catch (error) {
    if (error instanceof JSONPathError) refuse(error.message);
    throw error;
  }
}

/** From a reply's JSON to a row of cells for each match. A field with several matches is their JSON list. */
export function transformer({ rows, fields = {} }: Transform): (json: unknown) => string[][] {
  const [rowPath, fieldPaths] = [compiled(rows?.trim() || '$'), Object.values(fields).map(compiled)];
  const cellsOf = (match: JSONValue): string[] =>
    fieldPaths.map((path) => {
      const found = path.query(match).values();
      return cellOf(found.length > 1 ? found : found[0]);
    });
  return (json) =>
    json === undefined
      ? []
      : rowPath
          .query(json as JSONValue)
          .values()
          .map(cellsOf);
}
