import { expect, test } from 'vitest';
import { sql } from '../database/sql';
import { foldCase } from '../errors/wording';
import { caseless } from '../expression/cells';
import { commandFolder } from '../testing/command';
import { testTable } from '../testing/expressions';
import { testHost } from '../testing/host';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';

const { run } = await flowHost();
const { db } = await testHost();
const range = (column, min, max) => ({ name: 'R', kind: 'range', column, min, max });
const check = (where) => ({ name: 'R', kind: 'condition', where });
const derive = (value) => ({ name: 'D', kind: 'derive', column: 'made', value });
const errorsOf = async (text, ...nodes) => (await run(flowOf(IN, ...nodes, OUT), text)).errors.map(Number.parseFloat);

test.each([
  [range('at', '2024-01-31', '2024-01-31'), [2, 5]],
  [range('at', undefined, '2024-01-31'), [5]],
  [range('at', '2024-01-31 10:00', '2024-01-31'), [2, 3, 5]],
  [range('at', undefined, '2024-01-31 00:00'), [4, 5]],
  [check("at <= DATE '2024-01-31'"), [4, 5]],
])('of times around a day, %j rejects the rows %j', async (rule, expected) => {
  const text = csv('at', '2024-01-30 23:59', '2024-01-31', '2024-01-31 14:00', '2024-02-01');
  expect(await errorsOf(text, rule)).toEqual(expected);
});

const shares = csv('share', '7.5%', '120%', '50%');

test('the bounds of percentages are percentages, or at most 1', async () => {
  expect(await errorsOf(shares, range('share', '9%', '100%'))).toEqual([2, 3]);
  expect(await errorsOf(shares, range('share', 0, 0.5))).toEqual([3]);
  await expect(errorsOf(shares, range('share', 0, 50))).rejects.toMatchObject({
    problem: { field: 'max', remedy: 'Write "50%", or "5000%" if that is meant.' },
  });
  await expect(errorsOf(shares, range('share', '50%', 0.1))).rejects.toThrow('Swap them');
});

test('a derived column has the signs that its cells are left with', async () => {
  expect(await errorsOf(shares, derive('TRIM(share)'), range('made', 0, '50%'))).toEqual([3]);
  expect(await errorsOf(shares, derive("REPLACE(share, '%', '')"), range('made', 0, 50))).toEqual([3]);
  expect(await errorsOf(shares, derive('share * 100'), range('made', 0, 50))).toEqual([3]);
  const stray = { name: 'F', kind: 'filter', where: "h LIKE '12%'" };
  expect(await errorsOf(csv('h', '180', '12%', '170'), stray, derive('h'), range('made', 0, 1))).toEqual([3]);
});

test.each([
  ['Βόλος', 'ΒΌΛΟΣ'],
  ['Diyarbakır', 'DİYARBAKIR'],
  ['Straße', 'STRAẞE'],
  ['µm', 'ΜM'],
])('%s and %s are the same wherever case is ignored', async (small, capitals) => {
  const text = csv('a', small, capitals, 'other');
  for (const word of [small, capitals]) {
    const rules = [
      { name: 'R', kind: 'one-of', column: 'a', values: [word], ignoreCase: true },
      { name: 'R', kind: 'pattern', column: 'a', pattern: `(?i)${word}` },
      check(`a ILIKE '%${word}' AND REGEXP_LIKE(a, '${word}', 'i')`),
    ];
    for (const rule of rules) expect(await errorsOf(text, rule)).toEqual([4]);
  }
  expect(await errorsOf(text, { name: 'R', kind: 'unique-key', columns: ['a'], ignoreCase: true })).toEqual([2, 3]);
});

test('the searches of the app fold letters as the database does', async () => {
  // Four letters got their other case in Unicode 16, which DuckDB lacks.
  const letters = String.fromCodePoint(...Array(0x2400).keys()).replaceAll(/[\p{Cc}\u019b\u0264\u1c89\u1c8a]/gu, '');
  expect(await db.rows(sql`SELECT ${caseless(letters)} AS folded`)).toEqual([{ folded: foldCase(letters) }]);
});

test('a pattern minds case outside the part that ignores it', async () => {
  const table = await testTable(db, { a: ['İi', 'iİ', 'iI'] });
  expect(await table.answers("MATCHES(a, '(?i:i)i')")).toEqual(['T', 'F', 'F']);
});

test(String.raw`\s is what makes a cell empty, TRIM's spaces among it, and \S is all else`, async () => {
  const codes = [...Array(0x3100).keys(), 0xfefe, 0xfeff, 0xff00, 0x1f44d].slice(1);
  const table = await testTable(db, { a: codes.map((code) => String.fromCodePoint(code)) });
  const blank = await table.answers('a IS NULL');
  // A cell of white space is NULL, so the letter is tried beside another.
  const padded = await testTable(db, { a: codes.map((code) => `x${String.fromCodePoint(code)}`) });
  for (const pattern of [String.raw`x\s`, String.raw`x[\s]`, String.raw`x[^\S]`, 'x[[:space:]]'])
    expect(await padded.answers(`MATCHES(a, '${pattern}')`)).toEqual(blank);
  expect(await padded.answers(String.raw`NOT MATCHES(a, 'x\S')`)).toEqual(blank);
  expect(await padded.answers(String.raw`TRIM(a) = 'x' AND NOT MATCHES(a, 'x\s')`)).not.toContain('T');
});

const CUSTOMERS = [
  { name: 'customers', kind: 'source', file: 'customers.csv' },
  { name: 'KNOWN', kind: 'target' },
];
const beside = (node, text = csv('cust', 'a')) =>
  run(flowOf(...CUSTOMERS, IN, node, OUT), text, { 'customers.csv': csv('cust', 'b') });

test.each([
  [check('cust = customers.cust'), 'where'],
  [check('cust = clients.cust'), 'where'],
  [check('o.cust IN (c.CUST)'), 'where'],
  [{ name: 'R', kind: 'condition', rejectWhere: 'cust <> crm.Customers.cust' }, 'rejectWhere'],
  [{ name: 'R', kind: 'not-null', columns: ['cust'], onlyWhen: "known.cust = 'b'" }, 'onlyWhen'],
  [{ name: 'R', kind: 'filter', where: 'customers.other IS NULL' }, 'where'],
  [derive('customers.cust'), 'value'],
])('%j names another table, and is refused', async (node, field) => {
  await expect(beside(node)).rejects.toMatchObject({
    problem: { field, remedy: expect.stringContaining('foreign key') },
  });
});

test("a prefix may name the rule's own path, no node at all, or part of a column's name", async () => {
  expect((await beside(check(`"in".cust = 'a' AND OUT.cust = 'a' AND t.cust = 'a'`))).errors).toEqual([]);
  expect((await beside(check('cust = customers.cust'), csv('cust,customers.cust', 'a,b'))).errors).toEqual(['2 R']);
});

test("messages and reports state a rule's Only when", async () => {
  const onlyWhen = "land <> 'SY'";
  const flow = flowOf(
    IN,
    { name: 'T', kind: 'table-check', where: 'COUNT(*) > 5', severity: 'warn', onlyWhen },
    { name: 'NN', kind: 'not-null', columns: ['vat'], onlyWhen },
    { name: 'OWN', kind: 'not-null', columns: ['vat'], onlyWhen, message: 'No VAT' },
    OUT,
  );
  const { sluice, read } = commandFolder({ 'flow.json': flow, 'in.csv': csv('vat,land', ',FR') });
  await sluice('run', 'flow.json', '--out', 'out');
  const errors = read('out/E$_OUT.csv').replaceAll('""', '"');
  expect(errors).toContain('vat must be filled in, but is empty (only when land is not "SY")');
  expect(errors).toContain('COUNT(*) > 5 (only when land is not "SY")');
  expect(errors).toContain(',No VAT,');
  expect(read('out/report.html').match(/<strong>[^<]*only when land[^<]*SY/g)).toHaveLength(3);
});

test.each([
  ['n', 1, 'lots', 'max'],
  ['n', 'few', 9, 'min'],
  ['n', 1, '2024-01-31', 'max'],
  ['n', '2024-01-31', 9, 'min'],
  ['day', '2024-01-01', 9, 'max'],
  ['day', '2024-01-01', '2024-02-30', 'max'],
])('a range of %s from %s to %s is refused at its %s', async (column, min, max, field) => {
  const text = csv('n,day', '5,2024-01-15');
  await expect(errorsOf(text, range(column, min, max))).rejects.toMatchObject({ problem: { field } });
});
