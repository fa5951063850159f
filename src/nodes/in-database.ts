import * as z from 'zod';
import type { Problem } from '../errors/sluice-error';
import { field } from './field';

export const connectionField = field(z.string(), {
  label: 'Connection',
  help: "The property that holds a database's `postgres://` or `mysql://` address.",
  setBy: 'table',
});

/** An address in its place would put a password into the flow, and into messages. */
export function connectionProblem(connection = ''): Problem | undefined {
  if (connection.trim() && !/[:@]/.test(connection)) return undefined;
  return {
    field: 'table',
    cause: connection.trim() ? 'Its connection looks like an address.' : 'It names no connection.',
    remedy: 'Set "connection" to the name of a property, and give that property the address.',
  };
}

/** A node's place in a database. */
export interface InDatabase {
  connection: string;
  table?: string;
  query?: string;
}

export const isInDatabase = <Node extends object>(node: Node): node is Node & InDatabase =>
  (node as Partial<InDatabase>).connection !== undefined;
