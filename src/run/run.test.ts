import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';

const { run } = await flowHost();

const filled = { name: 'NN', kind: 'not-null', columns: ['id'] };
const unique = { name: 'UK', kind: 'unique-key', columns: ['id'] };
const short = { name: 'H', kind: 'condition', where: 'height <= 200' };
const messages = (result) => result.tables.E$_OUT.map((error) => error.ODI_ERR_MESS);

describe('a checkpoint', () => {
  test('lists a row once for each rule that it breaks, and rejects it once', async () => {
    const result = await run(flowOf(IN, filled, unique, short, OUT), csv('id,height', '1,180', ',250', '3,tall', '3,'));
    expect(result.loaded).toEqual(['1,180']);
    expect(result.errors).toEqual(['3 NN', '3 H', '4 UK', '4 H', '5 UK']);
    expect(result.summary.targets.OUT).toMatchObject({
      read: 4,
      passed: 1,
      rejected: 3,
      violations: { NN: 1, UK: 2, H: 2 },
      unknown: { H: 1 },
    });
  });

  test('says which column, which value and which rule', async () => {
    const rules = [
      filled,
      unique,
      short,
      { name: 'R', kind: 'range', column: 'HEIGHT', min: 100 },
      { name: 'P', kind: 'pattern', column: 'code', pattern: '[A-Z]' },
      { name: 'L', kind: 'one-of', column: 'code', values: ['A', 'B'] },
      { name: 'D', kind: 'date-format', column: 'day', format: 'YYYYMMDD' },
    ];
    const result = await run(
      flowOf(IN, ...rules, OUT),
      csv('id,height,code,day', ',250,A,20200101', '7,90,a,20200101', '7,180,B,20200230'),
    );
    expect(messages(result)).toEqual([
      'id must be filled in, but is empty',
      'height must be at most 200, but is "250"',
      'id must be unique, but id "7" is also in row 4',
      'height must be at least 100, but is "90"',
      'code must have 1 capital letter, but is "a"',
      'code must be "A" or "B", but is "a"',
      'id must be unique, but id "7" is also in row 3',
      'day "20200230" is not a real YYYYMMDD date',
    ]);
  });

  test('starts the message with a value that is no number', async () => {
    const rule = { name: 'TALL', kind: 'range', column: 'height', max: 200 };
    const result = await run(flowOf(IN, rule, OUT), csv('id,height', '1,180', '2,n/a'));
    expect(messages(result)).toEqual(['height "n/a" is not a number; height must be at most 200']);
  });

  test("uses a rule's own message, unless that comes out empty", async () => {
    const result = await run(
      flowOf(IN, { ...filled, message: '${Note}' }, OUT),
      csv('id,note,x', ",it's gone,1", ',,2'),
    );
    expect(messages(result)).toEqual(["it's gone", 'id must be filled in, but is empty']);
  });

  test('keeps a copy that the other rules let through, and else the first', async () => {
    const input = csv('id,height', 'a,250', 'a,1', 'a,2', 'b,251', 'b,252');
    const result = await run(flowOf(IN, { ...unique, keep: 'first' }, short, OUT), input);
    expect(result.loaded).toEqual(['a,1']);
    expect(result.errors).toEqual(['2 UK', '2 H', '4 UK', '5 H', '6 UK', '6 H']);
  });

  test('lets a warning neither reject a row nor decide which copy is kept', async () => {
    const result = await run(
      flowOf(IN, { ...unique, keep: 'first' }, { ...short, severity: 'warn' }, OUT),
      csv('id,height', 'a,250', 'a,1'),
    );
    expect(result.loaded).toEqual(['a,250']);
  });

  test('finds a key unique among the rows that onlyWhen leaves, and spares none that has no answer', async () => {
    const flow = flowOf(IN, { ...unique, ignoreCase: true, onlyWhen: 'qty > 0' }, OUT);
    expect((await run(flow, csv('id,qty', 'a,1', 'A,0', 'a,', 'b,1', 'B,many'))).errors).toEqual(['5 UK', '6 UK']);
  });

  test('takes blank keys and null markers for no duplicates', async () => {
    const flow = flowOf({ ...IN, read: { nullMarkers: ['NA'] } }, unique, OUT);
    expect((await run(flow, csv('id,x', ' ,1', ' ,2', 'NA,3', 'NA,4'))).errors).toEqual([]);
  });
});

describe('a foreign key', () => {
  const key = (node, more) => ({
    name: 'FK',
    kind: 'foreign-key',
    columns: ['boss'],
    references: { node, columns: ['id'] },
    ...more,
  });

  test('can look in its own source', async () => {
    expect((await run(flowOf(IN, key('IN'), OUT), csv('id,boss', '1,', '2,1', '3,9'))).errors).toEqual(['4 FK']);
  });

  test('says whether the parent was rejected, also under a renamed column', async () => {
    const parents = [
      { name: 'P', kind: 'source', file: 'p.csv' },
      short,
      { name: 'BOSSES', kind: 'target', columns: [{ name: 'id', from: 'code' }] },
    ];
    const result = await run(flowOf(...parents, IN, key('BOSSES'), OUT), csv('boss', 'a', 'b', 'c'), {
      'p.csv': csv('code,height', 'a,1', 'b,999'),
    });
    expect(messages(result)).toEqual([
      'boss must be found in BOSSES (id), but boss "b" was rejected there',
      'boss must be found in BOSSES (id), but boss "c" is not there',
    ]);
  });

  test('is refused where the rows that it looks in depend on it', async () => {
    await expect(run(flowOf(IN, key('OUT'), OUT), csv('id,boss'))).rejects.toThrow(/FK: .*depend on this very key/);
  });
});

describe('the error table', () => {
  test('has the columns added on the way, as they stood when a row was rejected', async () => {
    const doubled = { name: 'X', kind: 'derive', column: 'height', value: 'height * 2' };
    const tagged = { name: 'T', kind: 'derive', column: 'tag', value: "'t' || id" };
    const { tables } = await run(
      flowOf(IN, filled, doubled, tagged, short, OUT),
      csv('id,height', ',1', '2,101', '3,x', 'broken'),
    );
    expect(tables.E$_OUT.map(({ ODI_CONS_TYPE, id, height, tag }) => [ODI_CONS_TYPE, id, height, tag])).toEqual([
      ['NN', '', '1', ''],
      ['CK', '2', '202', 't2'],
      ['CK', '3', 'x', ''],
      ['RD', '', '', ''],
    ]);
    expect(new Set(tables.E$_OUT.map(({ ODI_PK }) => /^[\dA-F]{32}$/.exec(ODI_PK)[0])).size).toBe(4);
  });

  test('is summed up for each violated constraint', async () => {
    const { tables } = await run(
      flowOf(IN, { ...filled, columns: ['id', 'height'] }, unique, OUT),
      csv('id,height,x', ',,1', '2,,1'),
    );
    expect(tables.SNP_CHECK_TAB).toMatchObject([
      { RESOURCE_NAME: 'OUT', CONS_NAME: 'NN', CONS_TYPE: 'NN', ERR_TYPE: 'F', ERR_COUNT: '3' },
    ]);
  });
});

test('a large table keeps its order through every kind of node', async () => {
  const ids = Array.from({ length: 300_000 }, (_, i) => i);
  const flow = flowOf(
    IN,
    unique,
    { name: 'L', kind: 'one-of', column: 'code', values: [0, 1, 2, 3, 4, 5] },
    { name: 'F', kind: 'filter', where: 'code IN (0, 1, 2, 3, 4, 9)' },
    { name: 'X', kind: 'derive', column: 'code', value: 'code + 1' },
    { name: 'FK', kind: 'foreign-key', columns: ['code'], references: { node: 'IN', columns: ['code'] } },
    OUT,
  );
  const { loaded, errors } = await run(flow, `id,code\n${ids.map((id) => `${id},${id % 7}\n`).join('')}`);
  expect(loaded.join()).toBe(
    ids
      .filter((id) => id % 7 < 5)
      .map((id) => `${id},${(id % 7) + 1}`)
      .join(),
  );
  expect(errors.join()).toBe(
    ids
      .filter((id) => id % 7 === 6)
      .map((id) => `${id + 2} L`)
      .join(),
  );
});

test('any rows are split as a plain reading of the rules says', async () => {
  const row = fc.tuple(fc.constantFrom('', ' ', 'a', 'b', 'c', 'A'), fc.constantFrom('', '1', '200', '201', 'x'));
  const property = fc.asyncProperty(
    fc.array(row, { maxLength: 12 }),
    fc.constantFrom('none', 'first', 'last'),
    async (rows, keep) => {
      const isTall = ([, height]) => height === '201' || height === 'x';
      const isRepeat = (one) => {
        const copies = rows.filter(([id]) => id === one[0] && id.trim());
        const sound = copies.filter((copy) => !isTall(copy));
        const kept = (sound.length > 0 ? sound : copies).at(keep === 'first' ? 0 : -1);
        return copies.length > 1 && (keep === 'none' || kept !== one);
      };
      const broken = rows.map((one) =>
        [!one[0].trim() && 'NN', isRepeat(one) && 'UK', isTall(one) && 'H'].filter(Boolean),
      );
      const input = csv('id,height,n', ...rows.map((cells, i) => [...cells, i].join()));
      const result = await run(flowOf(IN, filled, { ...unique, keep }, short, OUT), input);
      expect(result.errors).toEqual(broken.flatMap((rules, i) => rules.map((rule) => `${i + 2} ${rule}`)));
      expect(result.loaded).toEqual(rows.flatMap((cells, i) => (broken[i].length > 0 ? [] : [[...cells, i].join()])));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});
