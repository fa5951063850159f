import { inject } from 'vitest';
import { connectWith } from '../../src/connectors/connect.node';
import { csv, flowHost, flowOf, IN, OUT } from '../../src/testing/runs';
import { addressOf, newDatabase } from './servers';

export const servers = inject('servers').map((server) => [server.system, server] as const);

export const into = (mode, more = {}) => ({ ...OUT, connection: 'db', table: 'people', mode, ...more });
export const from = (more) => ({ name: 'IN', kind: 'source', connection: 'db', ...more });

export const PEOPLE = "CREATE TABLE people (id INT PRIMARY KEY, height INT, note VARCHAR(9) DEFAULT 'new');";
export const HEIGHT = { name: 'HEIGHT', kind: 'range', column: 'height', max: 200 };
export const KEY = { name: 'KEY', kind: 'unique-key', columns: ['id'], primary: true };

const host = await flowHost();

/** A new database, and an output folder whose runs reach it as `db`, or with few rights as `guest`. `through` may stand between them. */
export function place(server, statements = '', through = (connect) => connect) {
  const database = newDatabase(server, statements);
  const folder = host.folder(
    undefined,
    through(
      connectWith({ db: database.address, other: database.address, guest: addressOf(server, database.name, 'guest') }),
    ),
  );
  const lines = (query: string) => database.rows(query).map((row) => row.join());
  return {
    ...database,
    folder,
    lines,
    people: () => lines('SELECT * FROM people ORDER BY 1'),
    load: (nodes, rows: string[], options?) => folder.run(flowOf(IN, ...nodes), { 'in.csv': csv(...rows) }, options),
  };
}
