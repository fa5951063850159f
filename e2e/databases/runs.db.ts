import { describe, expect, test } from 'vitest';
import { csv, flowOf, IN } from '../../src/testing/runs';
import { HEIGHT, into, KEY, PEOPLE, place, servers } from './loads';

const rows = (...lines) => ['id,height', ...lines];

const FAMILY = `CREATE TABLE teams (team INT PRIMARY KEY); CREATE TABLE people (id INT PRIMARY KEY, team INT REFERENCES teams (team));
  INSERT INTO teams VALUES (1); INSERT INTO people VALUES (1, 1);`;
const TEAMS = [{ name: 'T', kind: 'source', file: 'teams.csv' }, into('replace', { name: 'TEAMS', table: 'teams' })];

describe.each(servers)('%s', (_, server) => {
  test('errors are recycled and followed over three months, and E$ has those of the last run', async () => {
    const { load, people, lines, folder } = place(server, PEOPLE);
    const nodes = [KEY, HEIGHT, into('incremental', { recycleErrors: true })];
    await load(nodes, rows('1,180', '2,250', '3,170.5'));
    await folder.edit('E$_OUT', (text) => text.replace(',3,170.5,', ',3,171,'));
    const second = await load(nodes, rows('1,181', '4,160'));
    expect(second.summary.targets.OUT).toMatchObject({
      recycled: 2,
      inserted: 2,
      updated: 1,
      errors: { open: 1, fixed: 1 },
    });
    expect(lines('SELECT id, "ODI_SESS_NO" FROM "E$_people"')).toEqual(['2,2']);
    const third = await load(nodes, rows('2,150'));
    expect([third.loaded, people()]).toEqual([['2,150'], ['1,181,new', '2,150,new', '3,171,new', '4,160,new']]);
    expect(lines('SELECT 1 FROM "E$_people" UNION SELECT 1 FROM "SNP_CHECK_TAB"')).toEqual([]);
    await expect(folder.undo()).rejects.toThrow(/none into a database/);
  });

  test("duplicates are sought among the table's rows, and an update is none", async () => {
    const { load, people } = place(
      server,
      'CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(40), street VARCHAR(40))',
    );
    const columns = ['id', 'name', 'street'];
    const nodes = [
      { name: 'DUP', kind: 'match', columns: columns.slice(1), action: 'reject' },
      into('incremental', { updateKey: ['id'], columns: columns.map((name) => ({ name })) }),
    ];
    await load(nodes, [columns.join(), '7,Oakridge Timber,4 Mill Lane', '8,Heron Dental,2 Quay Street']);
    const { errors } = await load(nodes, [
      columns.join(),
      '007,OAKRIDGE TIMBER,4 Mill Lane',
      '9,Heron Dental,2 Quay Street',
    ]);
    expect(errors).toEqual(['3 DUP']);
    expect(people()).toEqual(['7,OAKRIDGE TIMBER,4 Mill Lane', '8,Heron Dental,2 Quay Street']);
  });

  test('a delivery is appended once, until the table is emptied', async () => {
    const { load, people, lines } = place(server);
    await load([into('append')], rows('1,180'));
    await expect(load([into('append')], rows('1,180'))).rejects.toThrow(/in OUT already/);
    lines('DELETE FROM people');
    await load([into('append')], rows('1,180'));
    expect(people()).toEqual(['1,180']);
  });

  test("a unique key of the flow compares with the table's rows as the table holds them", async () => {
    const { load, people } = place(server, 'CREATE TABLE people (id INT, day DATE)');
    const nodes = [{ ...KEY, columns: ['id', 'day'] }, into('append')];
    await load(nodes, ['id,day', '007,31/01/2024']);
    expect((await load(nodes, ['id,day', '007,31/01/2024', '8,31/01/2024'])).errors).toEqual(['2 KEY']);
    expect(people()).toEqual(['7,2024-01-31', '8,2024-01-31']);
  });

  test('an update key has the meaning of its unique key, and never picks one of two rows', async () => {
    const loose = place(server);
    const nodes = [{ ...KEY, ignoreCase: true }, into('incremental')];
    await loose.load(nodes, rows('ab,1'));
    await loose.load(nodes, rows('AB,2', 'c,3'));
    expect(loose.people()).toEqual(['ab,2', 'c,3']);
    const typed = place(server, `${PEOPLE} INSERT INTO people VALUES (7, 1, 'old');`);
    expect((await typed.load([KEY, into('incremental')], rows('7,2', '007,3'))).errors).toEqual(['2 OUT', '3 OUT']);
    expect(typed.people()).toEqual(['7,1,old']);
  });

  test('static control and a foreign key see the whole table, with its own spelling', async () => {
    const { folder } = place(
      server,
      'CREATE TABLE people (id INT, height DECIMAL(7,3)); INSERT INTO people VALUES (1, 1.234), (2, 250)',
    );
    const known = { name: 'KNOWN', kind: 'foreign-key', columns: ['id'], references: { node: 'OUT', columns: ['id'] } };
    const flow = flowOf(
      IN,
      HEIGHT,
      into('append', { staticControl: true }),
      { ...IN, name: 'B', file: 'b.csv' },
      known,
      { name: 'SEEN', kind: 'target' },
    );
    const { tables } = await folder.run(flow, {
      'in.csv': csv('id;height', '3;1,5'),
      'b.csv': csv('id', '1', '3', '4'),
    });
    expect(tables.E$_OUT.map(({ id, ODI_ERR_TYPE }) => id + ODI_ERR_TYPE)).toEqual(['2S']);
    expect(tables.SEEN).toEqual([{ id: '1' }, { id: '3' }]);
  });

  test('parents load first, and a replace never reaches into other tables', async () => {
    const { folder, people, lines } = place(server, FAMILY);
    const files = { 'in.csv': csv('id,team', '5,2', '6,1'), 'teams.csv': csv('team', '2') };
    await expect(folder.run(flowOf(...TEAMS), files, { takeOver: true })).rejects.toThrow(
      /rows that people may refer to/,
    );
    const both = flowOf(IN, into('replace'), ...TEAMS);
    expect((await folder.run(both, files, { takeOver: true })).errors).toEqual(['3 OUT']);
    await folder.run(both, files);
    expect([people(), lines('SELECT * FROM teams')]).toEqual([['5,2'], ['2']]);
  });

  test('a run that is stopped or refused leaves every table as it was', async () => {
    const { folder, people, lines } = place(server, FAMILY);
    const files = { 'in.csv': csv('id,team', '5,2', '6,1'), 'teams.csv': csv('team', '2') };
    const made = into('append', { name: 'MADE', table: 'made', from: 'T', errorTable: false });
    const run = (people) => folder.run(flowOf(...TEAMS, made, IN, people), files, { takeOver: true });
    expect((await run(into('replace', { maxErrors: 0 }))).summary.status).toBe('error');
    expect(lines('SELECT id FROM "E$_people"')).toEqual(['6']);
    await expect(run(into('replace', { columns: [{ name: 'x', from: 'id' }] }))).rejects.toThrow(/no column "x"/);
    expect([people(), lines('SELECT * FROM teams')]).toEqual([['1,1'], ['1']]);
    expect(() => lines('SELECT * FROM made')).toThrow(/exist/);
  });

  test('the first replace asks, also after appends, and an empty delivery wipes nothing', async () => {
    const { load, people } = place(server, PEOPLE);
    await load([into('append')], rows('1,180'));
    await expect(load([into('replace')], rows('2,170'))).rejects.toThrow(/delete all the rows of people.*--take-over/);
    await load([into('replace')], rows('2,170'), { takeOver: true });
    await load([into('replace')], rows('3,160'));
    expect((await load([into('replace')], rows())).problems[0].field).toBe('allowEmpty');
    expect(people()).toEqual(['3,160,new']);
  });

  test('a serial key goes on after the keys that were loaded, and never goes back', async () => {
    const { load, lines } = place(server, 'CREATE TABLE people (id SERIAL PRIMARY KEY, height INT)');
    await load([into('append')], rows('1,180', '7,170'));
    expect((await load([into('append')], ['height', '160'])).errors).toEqual([]);
    expect(lines('SELECT id FROM people ORDER BY 1')).toEqual(['1', '7', '8']);
    await load([into('replace')], rows('2,150'), { takeOver: true });
    expect(Number(lines('INSERT INTO people (height) VALUES (1) RETURNING id'))).toBeGreaterThan(8);
  });

  test('an incremental load that lacks a required column changes rows, and adds none', async () => {
    const { load, people } = place(
      server,
      "CREATE TABLE people (id INT PRIMARY KEY, height INT, note TEXT NOT NULL); INSERT INTO people VALUES (1, 1, 'a'), (3, 3, 'c');",
    );
    const changes = [into('incremental', { updateKey: ['id'] })];
    expect((await load(changes, rows('1,180'))).errors).toEqual([]);
    expect((await load(changes, rows('2,170', '3,160'))).errors).toEqual(['2 OUT']);
    expect(people()).toEqual(['1,180,a', '3,160,c']);
  });

  test('a table that Sluice made is replaced without a question', async () => {
    const { load, people } = place(server);
    for (const row of ['1,180', '2,170', '3,160']) await load([into('replace')], rows(row));
    expect(people()).toEqual(['3,160']);
  });

  test("another's error table is in the way, and without error tables none is made", async () => {
    const { load, lines } = place(
      server,
      `${PEOPLE} CREATE TABLE "E$_people" (mine INT); INSERT INTO "E$_people" VALUES (1);`,
    );
    await expect(load([HEIGHT, into('append')], rows('1,250'))).rejects.toThrow(/Sluice did not make/);
    await load([HEIGHT, into('append', { errorTable: false })], rows('1,250', '2,100'));
    expect(lines('SELECT * FROM "E$_people"')).toEqual(['1']);
    expect(() => lines('SELECT * FROM "SNP_CHECK_TAB"')).toThrow(/exist/);
    await load([HEIGHT, into('append')], rows('3,250'), { takeOver: true });
    await load([HEIGHT, into('append')], ['id,height,note', '4,250,x']);
    expect(lines('SELECT id, note FROM "E$_people"')).toEqual(['4,x']);
  });

  test('two targets may load one table, and share its error table', async () => {
    const { folder, people, lines } = place(server, PEOPLE);
    const flow = flowOf(IN, into('replace'), { ...IN, name: 'B', file: 'b.csv' }, into('replace', { name: 'MORE' }));
    const files = { 'in.csv': csv(...rows('1,1', 'x,1')), 'b.csv': csv('id,note', '2,b', 'y,b') };
    for (let run = 0; run < 2; run++) await folder.run(flow, files);
    expect([people(), lines('SELECT id FROM "E$_people" ORDER BY 1')]).toEqual([
      ['1,1,new', '2,NULL,b'],
      ['x', 'y'],
    ]);
  });

  test("a file that holds a target's earlier loads is not replaced when the target moves to a table", async () => {
    const { load } = place(server, PEOPLE);
    await load([into('append', { connection: undefined, table: undefined })], rows('1,180'));
    await expect(load([into('append')], rows('2,170'))).rejects.toThrow(/would replace OUT.csv/);
  });
});
