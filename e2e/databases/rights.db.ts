import { describe, expect, test } from 'vitest';
import { into, place, servers } from './loads';

const asGuest = (mode, more = {}) => [into(mode, { connection: 'guest', errorTable: false, ...more })];
const grant = (table) => `GRANT SELECT, INSERT, UPDATE, DELETE ON ${table} TO guest;`;

const family = (onDelete = '') => `CREATE TABLE teams (team INT PRIMARY KEY);
  CREATE TABLE people (id INT PRIMARY KEY, team INT, FOREIGN KEY (team) REFERENCES teams (team) ${onDelete});
  INSERT INTO teams VALUES (1), (2); INSERT INTO people VALUES (1, 1);`;

describe.each(servers)('a user with few rights in %s', (system, server) => {
  const TEMPORARY = system === 'mysql' ? 'GRANT CREATE TEMPORARY TABLES ON * TO guest;' : '';

  test('one bad row fails no load, though its parent may not be read', async () => {
    const { load, people } = place(server, family() + grant('people') + TEMPORARY);
    expect((await load(asGuest('append'), ['id,team', '2,9', '3,2'])).errors).toEqual(['2 OUT']);
    expect(people()).toEqual(['1,1', '3,2']);
  });

  test('a replace is refused for a table that refers to this one, seen or not', async () => {
    const { load, lines } = place(server, family() + grant('teams') + TEMPORARY);
    await expect(load(asGuest('replace', { table: 'teams' }), ['team', '5'], { takeOver: true })).rejects.toThrow(
      /Replacing teams would delete rows that/,
    );
    expect(lines('SELECT * FROM teams')).toEqual(['1', '2']);
  });

  test.runIf(system === 'mysql')('a replace does not cascade into a table that is not seen', async () => {
    const { load, people } = place(server, family('ON DELETE CASCADE') + grant('teams') + TEMPORARY);
    await load(asGuest('replace', { table: 'teams' }), ['team', '1'], { takeOver: true });
    expect(people()).toEqual(['1,1']);
  });

  test('a missing right is named, with the way around it', async () => {
    const { load, rows, name, people } = place(server, family() + grant('people'));
    const run = () => load(asGuest('append', { errorTable: true }), ['id,team', '2,1']);
    if (system === 'postgres') rows(`REVOKE TEMPORARY ON DATABASE ${name} FROM public`);
    await expect(run()).rejects.toThrow(/lacks a right.*temporary tables, which a load needs/);
    rows(TEMPORARY || `GRANT TEMPORARY ON DATABASE ${name} TO guest`);
    await expect(run()).rejects.toThrow(/lacks a right.*E\$_people, or switch off the error tables/);
    expect(people()).toEqual(['1,1']);
  });

  test.runIf(system === 'postgres')('a policy costs only the rows that it refuses', async () => {
    const policy = (table, where) =>
      `ALTER TABLE ${table} ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON ${table} USING (${where}); ${grant(table)}`;
    const { load, people } = place(server, family() + policy('people', 'id < 10') + policy('teams', 'team = 1'));
    expect((await load(asGuest('append'), ['id,team', '11,1', '3,2', '4,9'])).errors).toEqual(['2 OUT', '4 OUT']);
    expect(people()).toEqual(['1,1', '3,2']);
  });
});
