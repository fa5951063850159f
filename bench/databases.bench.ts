import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { newDatabase, startServer } from '../e2e/databases/servers';
import { type Figures, OUT, people, readJson, sideBySide, SIZES, sluice, timed, WORK } from './measure';

const [size] = SIZES;
const NAMES = ['id', 'name', 'email', 'height', 'birth_date', 'country', 'status', 'balance', 'city', 'note'];
const TYPED: Record<string, string> = {
  id: 'INT PRIMARY KEY',
  birth_date: 'DATE',
  height: 'INT',
  balance: 'DECIMAL(12,2)',
};

for (const system of ['postgres', 'mysql'] as const)
  test(`a table each way on ${system}`, async () => {
    const [folder, { server, stop }] = [people(size), await startServer(system)];
    const database = newDatabase(server);
    const { nodes, ...flow } = readJson(join(folder, 'flow.json'));
    function run(changes: Record<string, object>, out = OUT): Figures {
      const path = join(folder, 'database.flow.json');
      writeFileSync(
        path,
        JSON.stringify({ ...flow, nodes: nodes.map((node: { name: string }) => ({ ...node, ...changes[node.name] })) }),
      );
      const options = ['--out', out, '--json', '--take-over', '--memory', '2', '--property', `db=${database.address}`];
      const { figures, stdout } = timed(sluice('run', path, ...options));
      const { read, passed } = JSON.parse(stdout).targets.PEOPLE;
      expect(read).toBe(size);
      if (changes.PEOPLE) expect(database.rows('SELECT count(*) FROM people')).toEqual([[String(passed)]]);
      return figures;
    }
    function emptyTable(check = ''): void {
      const columns = NAMES.map((name) => `${name} ${TYPED[name] ?? 'VARCHAR(80)'}`);
      database.rows(`DROP TABLE IF EXISTS people; CREATE TABLE people (${columns.join()}${check})`);
    }
    const load = (check?: string) => (): Figures => {
      emptyTable(check);
      return run({ PEOPLE: { connection: 'db', table: 'people', mode: 'append' } });
    };
    const clean = join(WORK, 'clean');
    function ownLoader(): Figures {
      emptyTable();
      const started = performance.now();
      database.rows(
        system === 'postgres'
          ? `\\copy people FROM '${clean}/PEOPLE.csv' (FORMAT csv, HEADER)`
          : `LOAD DATA LOCAL INFILE '${clean}/PEOPLE.csv' INTO TABLE people FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES`,
      );
      return { seconds: (performance.now() - started) / 1000 };
    }
    try {
      run({}, clean);
      const raw = [
        { name: 'IN', kind: 'source', file: 'people.csv' },
        { name: 'RAW', kind: 'target', from: 'IN', connection: 'db', table: 'raw', mode: 'append' },
      ];
      writeFileSync(join(folder, 'raw.flow.json'), JSON.stringify({ ...flow, nodes: raw }));
      timed(
        sluice(
          'run',
          join(folder, 'raw.flow.json'),
          '--out',
          join(server.folder, 'out'),
          '--property',
          `db=${database.address}`,
        ),
      );
      await sideBySide(`The nine rules on ${size.toLocaleString('en-US')} rows, with ${system}`, {
        'CSV to CSV': () => run({}),
        'a table to CSV': () => run({ people: { file: undefined, connection: 'db', table: 'raw' } }),
        "the database's own loader, clean rows": ownLoader,
        'CSV to a table': load(),
        'the same, and a CHECK refuses 1 row in 1,000': load(', CHECK (id % 1000 <> 0)'),
      });
    } finally {
      await stop();
    }
  });
