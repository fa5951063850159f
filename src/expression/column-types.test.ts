import { expect, test } from 'vitest';
import { sql } from '../database/sql';
import { testTable } from '../testing/expressions';
import { testHost } from '../testing/host';
import { asDate, asNumber } from './cells';
import { computedColumn, describeColumns } from './column-types';

const { db, engine } = await testHost();

test.each([
  [['1', '2.5', 'x', null, ' '], 'number'],
  [['1', 'x'], 'text'],
  [[null], 'text'],
  [['007', '08', '9'], 'text'],
  [['01581', '98104', '12345'], 'text'],
  [['01581', '98104', '12345', '1234'], 'text'],
  [['01581', '02108', '98104', '12345', '54321', '1234', '123456'], 'text'],
  [['085', '180', '170', '165', '190', '175', '99', '98'], 'number'],
  [['01', '100', '0', '0.5'], 'number'],
  [['7.5%', '12%', 'n/a'], 'number'],
  [['R$ 5', 'R$ 007'], 'number'],
  [['$5', '€6'], 'text'],
  [['10000101', '10000102'], 'number'],
  [['1.2.10', '1.3.11'], 'text'],
  [['2020-02-30', '2020-02-31', '2020-01-01'], 'text'],
  [['20191101', '20191102', '01-11-2019'], 'date YYYYMMDD'],
  [['2020-01-31T10:00:00Z'], 'date YYYY-MM-DD"T"HH24:MI:SS'],
  [['2020/1/31'], 'date YYYY/MM/DD'],
  [['31.01.2020', '1.2.2020'], 'date DD.MM.YYYY'],
  [['1/31/20 5:00 PM', '1/2/20 6:00 AM'], 'date MM/DD/RR HH24:MI'],
  [['01/03/2022', '02/01/2022'], 'date DD/MM/YYYY day-or-month'],
  [['13/03/2022', '03/13/2022', '01/02/2022'], 'date DD/MM/YYYY day-or-month'],
  [['01-JAN-20'], 'date DD-MON-RR'],
  [['March 5, 2020'], 'date MON DD, YYYY'],
])('%j is %s', async (x, expected) => {
  const { columns } = await testTable(db, { x });
  expect(Object.values(await columns[0].type()).join(' ')).toBe(expected);
});

test('every spelling of a day is read', async () => {
  const x = [
    '25/03/2022',
    '25-3-22',
    '25.03.2022 00:00',
    '25/3/2022 12:00:00 AM',
    ' 25/03/2022 ',
    '2022-03-25T01:00+01:00',
    '25th March 2022',
    'Mar 25, 2022',
  ];
  expect(new Set(await (await testTable(db, { x })).values('x + 0'))).toEqual(new Set(['2022-03-25']));
});

test.each([
  [';', { x: ['1.234', '150'] }, 'doubt'],
  [';', { x: ['1,234'] }, 'doubt'],
  ['\t', { x: ['1,234'] }, 'doubt'],
  ['|', { x: ['1.234'] }, '1.234'],
  [',', { x: ['1,234'] }, '1234'],
  [',', { x: ['199,5', '7'] }, '199.5'],
  [';', { x: ['1.234', '2,5'] }, '1234'],
  [';', { x: ['1.234', '2.5'] }, '1.234'],
  [';', { x: ['1.234'], y: ['2,5'] }, '1234'],
  ['\t', { x: ['1,234'], y: ['2.5'] }, '1234'],
  [';', { x: ['1.234', '1.234.567'] }, '1234'],
  [';', { x: ['0,125'] }, '0.125'],
  [';', { x: ['1 234,50'] }, '1234.5'],
  [';', { x: ["1'234.50"] }, '1234.5'],
])('with %j, %j starts with %s', async (delimiter, data, expected) => {
  const table = await testTable(db, data, { delimiter });
  expect(await table.columns[0].type()).toEqual({
    kind: 'number',
    ...(expected === 'doubt' && { doubt: 'decimal-mark' }),
  });
  if (expected === 'doubt') await expect(table.values('x * 1')).rejects.toThrow(/"x".*decimalMark/);
  else expect((await table.values('x * 1'))[0]).toBe(expected);
});

test('a doubt refuses only the rules that need the answer, until the source settles it', async () => {
  const data = { Day: ['01/03/2022'] };
  const open = await testTable(db, data);
  expect(await open.answers('LENGTH(day) = 10')).toEqual(['T']);
  await expect(open.answers('day < SYSDATE')).rejects.toThrow(/"Day".*day-first/);
  expect(await (await testTable(db, data, { types: { DAY: 'date:MM/DD/YYYY' } })).values('day + 0')).toEqual([
    '2022-01-03',
  ]);
});

test.each([
  [{ y: 'text' }, /no column "y"/],
  [{ x: 'integer' }, /not a type/],
  [{ x: 'date:QQQQ' }, /cannot be read/],
])('the types %j are refused', async (types, message) => {
  await expect(testTable(db, { x: ['1'] }, { types })).rejects.toThrow(message);
});

test('a type comes from all rows, and a cancelled query is asked again', async () => {
  const cancelled = new AbortController();
  cancelled.abort();
  let current = engine.database(cancelled.signal);
  const rows = sql`SELECT CASE WHEN range < 20000 THEN 'x' ELSE range::VARCHAR END AS c0 FROM range(40001)`;
  const [column] = describeColumns({ db: () => current, rows, headers: ['x'] });
  await expect(column.type()).rejects.toThrow(/abort/);
  current = db;
  expect(await column.type()).toEqual({ kind: 'number' });
});

test('a copied column keeps the decimal mark of its origin', async () => {
  const { columns, rows } = await testTable(db, { x: ['1.234'], y: ['2,5'] }, { delimiter: ';' });
  const made = { db: () => db, rows, name: 'z', cell: columns[0].cell };
  expect(await computedColumn({ ...made, origin: columns[0] }).numberStyle()).toEqual({ mark: ',' });
  expect(await computedColumn({ ...made, kind: 'number' }).numberStyle()).toEqual({ mark: '.' });
});

test('the readers give NULL for what they cannot read', async () => {
  const query = sql`SELECT ${asNumber(sql`n`, { mark: ',' })}::DOUBLE AS n, ${asDate(sql`d`, 'DD.MM.YYYY')}::VARCHAR AS d
    FROM (VALUES ('1.234,5', '1.2.2020'), ('x', '30.02.2020')) t(n, d)`;
  expect(await db.rows(query)).toEqual([
    { n: 1234.5, d: '2020-02-01 00:00:00' },
    { n: null, d: null },
  ]);
});
