import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';

const { run } = await flowHost();
const RULE = { name: 'R', kind: 'consistent', column: 'city', by: ['zip'] };

test('a message names the commonest value, or says that there is none', async () => {
  const text = csv('zip,city', '1,Berlin', '1,Berlin', '1,Berlni', '1,', '2,Ulm', '2,Hof');
  const { tables } = await run(flowOf(IN, { ...RULE, empty: 'reject' }, OUT), text);
  expect(tables.E$_OUT.map((error) => error.ODI_ERR_MESS)).toEqual([
    'city is "Berlni", but 2 of 3 with zip "1" have "Berlin"',
    'city is empty, but 2 of 3 with zip "1" have "Berlin"',
    'city is "Ulm", but the rows with zip "2" have no commonest value',
    'city is "Hof", but the rows with zip "2" have no commonest value',
  ]);
});

test('the rows that fail are those that a count by hand finds', { timeout: 60_000 }, async () => {
  const cell = fc.constantFrom('a', 'a', 'b', 'A', '', ' ');
  const anyRows = fc.array(fc.tuple(cell, fc.constantFrom('x', 'x', 'y', ''), cell), { minLength: 8, maxLength: 30 });
  const agrees = fc.asyncProperty(anyRows, fc.constantFrom('pass', 'reject'), async (rows, empty) => {
    const fails = ([zip, land, city]) => {
      if (!zip.trim() || !land) return false;
      const cities = rows.filter((row) => row[0] === zip && row[1] === land && row[2].trim()).map((row) => row[2]);
      const votes = (value) => cities.filter((other) => other === value).length;
      if (!city.trim()) return empty === 'reject' && cities.length > 0;
      return cities.some((other) => other !== city && votes(other) >= votes(city));
    };
    const text = csv('n,zip,land,city', ...rows.map((row, i) => `${i},${row.join()}`));
    const { errors } = await run(flowOf(IN, { ...RULE, by: ['zip', 'land'], empty }, OUT), text);
    expect(errors).toEqual(rows.flatMap((row, i) => (fails(row) ? `${i + 2} R` : [])));
  });
  await fc.assert(agrees, { seed: 4, numRuns: 20 });
});

test('rows that "only when" spares have no vote', async () => {
  const text = csv('zip,city,old', '1,Bonn,y', '1,Bonn,y', '1,Ulm,n');
  expect((await run(flowOf(IN, { ...RULE, onlyWhen: "old = 'n'" }, OUT), text)).errors).toEqual([]);
});

test('a column cannot decide itself', async () => {
  await expect(run(flowOf(IN, { ...RULE, by: ['CITY'] }, OUT), csv('zip,city', '1,a'))).rejects.toThrow('always agree');
});
