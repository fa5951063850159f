import fc from 'fast-check';
import type { Flow } from '../flow/flow';
import { csv, flowOf, IN, OUT } from './runs';

type Draft = Record<string, unknown> & { kind: string };

const CELLS = {
  id: ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '11', '12', '01', 'a', 'A', '', ' '],
  'Net amount': ['5', '12.50', '-0.01', '1,234.5', '199.999', '200', '1e3', '1e25', '7', 'n/a', 'tall', '', '\u00a0'],
  born: ['13/01/1990', '29/02/2000', '29/02/1900', '1/2/85', '31/12/1999', '2001-05-06', '25/03/2020', 'soon', ''],
  code: ['DE', 'de', 'FR', 'XX', 'ß', "O'N", 'a\\b', '${env:HOME}', 'é1', 'D\nE', '"', ''],
};

const RULES: Draft[] = [
  { kind: 'not-null', columns: ['id', 'code'] },
  { kind: 'unique-key', columns: ['id'], primary: true, keep: 'first' },
  { kind: 'unique-key', columns: ['code', 'ID'], ignoreCase: true },
  { kind: 'unique-key', columns: ['born', 'code'], keep: 'last' },
  { kind: 'foreign-key', columns: ['code'], references: { node: 'CODES', columns: ['code'] } },
  { kind: 'range', column: 'Net amount', min: 0, max: 200 },
  { kind: 'range', column: 'born', min: '1980-01-01' },
  { kind: 'pattern', column: 'code', pattern: String.raw`\w{2}|.\\.` },
  { kind: 'one-of', column: 'code', values: ['de', 'fr', "o'n", 'ß', '${env:HOME}'], ignoreCase: true },
  { kind: 'date-format', column: 'born', format: 'DD/MM/YYYY' },
  { kind: 'condition', where: `"Net amount" / id < 100 OR code LIKE 'D%'`, unknown: 'reject' },
  { kind: 'condition', rejectWhere: 'born > SYSDATE OR LENGTH(code) = 1' },
  { kind: 'consistent', column: 'born', by: ['code'], empty: 'reject' },
];

const RULE_OPTIONS = [
  {},
  {},
  { severity: 'warn' },
  { onlyWhen: "code <> 'FR'" },
  { message: "It's \\ ${code}; -- no" },
  { flow: false },
];

const STEPS: Draft[] = [
  { kind: 'filter', where: 'id <> 3' },
  { kind: 'derive', column: 'gross `x`', value: 'ROUND("Net amount" * 1.19, 2)' },
  { kind: 'derive', column: 'code', value: 'UPPER(TRIM(code))' },
  { kind: 'table-check', where: 'COUNT(DISTINCT id) > 90 OR SUM("Net amount") < 0', severity: 'warn' },
  { kind: 'table-check', where: 'COUNT(*) > 12' },
  {
    kind: 'correction',
    changes: [
      { column: 'code', was: 'XX', to: 'DE' },
      { column: 'code', was: 'XX', to: '', row: { id: '2' } },
      { column: 'Net amount', was: '', to: '1' },
    ],
  },
];

const PARENT = [
  { name: 'list', kind: 'source', file: 'codes.csv' },
  { name: 'CODES', kind: 'pattern', column: 'code', pattern: '[^X]+' },
];

const TARGETS = [
  {},
  { staticControl: true },
  { maxErrors: '150.5%' },
  { maxErrors: 3, staticControl: true },
  { columns: [{ name: 'Key, "1"', from: 'id' }, { name: 'code' }] },
];

export interface RandomRun {
  flow: Flow;
  /** CSV, by the file's name. */
  files: Record<string, string>;
}

const quoted = (cell: string): string => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

type Draw = <T>(arbitrary: fc.Arbitrary<T>) => T;

function drawing(seed: number): Draw {
  let draws = seed * 10_000;
  return <T>(arbitrary: fc.Arbitrary<T>) => fc.sample(arbitrary, { seed: draws++, numRuns: 1, unbiased: true })[0] as T;
}

function randomFile(draw: Draw, rows: number, header = Object.keys(CELLS), cells = Object.values(CELLS)): string {
  const line = fc.tuple(...cells.map((choices) => fc.constantFrom(...choices).map(quoted)));
  const lines = draw(fc.array(line, { minLength: rows, maxLength: rows }));
  return csv(header.join(','), ...lines.map((one) => one.join(',')));
}

/** Flows with awkward data. Each is dealt `size` nodes from a shuffled deck, so that a few of them have every kind. */
export function randomRuns(seed: number, count: number, size: number): RandomRun[] {
  const draw = drawing(seed);
  const all = [...RULES, ...STEPS];
  const deck: Draft[] = [];
  return Array.from({ length: count }, (_, run) => {
    if (deck.length < size) deck.push(...draw(fc.shuffledSubarray(all, { minLength: all.length })));
    const nodes = deck.splice(0, size).map((node, i) => ({
      name: `N${i}`,
      ...node,
      ...(RULES.includes(node) && draw(fc.constantFrom(...RULE_OPTIONS))),
    }));
    const flow = flowOf(
      ...(nodes.some(({ kind }) => kind === 'foreign-key') ? PARENT : []),
      { name: 'IN', kind: 'source', file: 'in.csv', read: { nullMarkers: draw(fc.subarray(['n/a'])) } },
      ...nodes,
      { name: 'OUT', kind: 'target', ...TARGETS[(seed + run) % TARGETS.length] },
    );
    return {
      flow,
      files: { 'in.csv': randomFile(draw, 80), 'codes.csv': csv('code', 'DE', 'FR', 'XX', 'ß') },
    };
  });
}

const inOther = (node: string, ...columns: string[]) => ({ node, columns });

const JOINS: Draft[] = [
  { kind: 'lookup', columns: ['code'], references: inOther('NAMES', 'code'), bring: [{ name: 'land', from: 'name' }] },
  {
    kind: 'lookup',
    columns: ['id'],
    numbers: ['id'],
    references: inOther('OLD', 'id'),
    bring: [
      { name: 'lines', total: 'COUNT(*)' },
      { name: 'sum', total: 'SUM("Net amount")' },
      { name: 'latest', total: 'MAX(born)' },
    ],
    missing: 'empty',
  },
  {
    kind: 'lookup',
    columns: ['id'],
    ignoreCase: true,
    references: inOther('OLD', 'id'),
    bring: [{ name: 'code', from: 'code' }],
    missing: 'empty',
  },
  { kind: 'reconcile', columns: ['id'], references: inOther('OLD', 'id'), severity: 'warn' },
  {
    kind: 'reconcile',
    columns: ['id'],
    references: inOther('OLD', 'id'),
    compare: [{ column: 'Net amount', tolerance: 150 }],
  },
];

const NAMES = [
  ['code', 'name'],
  ['DE', 'Germany'],
  ['de', "l'Allemagne"],
  ['FR', 'France'],
  ['FR', 'Gaul'],
  ['ß', ''],
];

/** Another system's export: other names, another order, a column more and one less, and decimal commas. */
const ERP = {
  KUNNR: CELLS.id,
  note: ['x', ''],
  'net amount': ['5,25', '1.234,5', '-0,01', '7', 'tall', ''],
  code: CELLS.code,
};

/** Flows in which a set of files, another system and a second branch meet, and are then looked up and reconciled. */
export function randomTableRuns(seed: number, count: number): RandomRun[] {
  const draw = drawing(seed);
  const early = RULES.filter((rule) => ['range', 'pattern', 'one-of', 'not-null'].includes(rule.kind));
  return Array.from({ length: count }, (_, run) => {
    const [first, second] = [JOINS[(seed + run) % JOINS.length], JOINS[(seed + run + 2) % JOINS.length]] as Draft[];
    const isForked = run % 2 === 1;
    const flow = flowOf(
      ...([first, second].includes(JOINS[0]) ? [{ name: 'NAMES', kind: 'table', rows: NAMES }] : []),
      { name: 'OLD', kind: 'source', file: 'old.csv' },
      { name: 'ERP', kind: 'source', file: 'erp.csv' },
      { name: 'E1', kind: 'not-null', columns: ['KUNNR'] },
      { name: 'IN', kind: 'source', files: ['in.csv', 'more.csv'], ...(run % 3 === 0 && { fileColumn: 'file' }) },
      { name: 'I1', ...draw(fc.constantFrom(...early)) },
      ...(isForked ? [{ name: 'I2', kind: 'filter', where: "code LIKE 'D%'" }] : []),
      {
        name: 'ALL',
        kind: 'combine',
        from: ['I1', 'E1', ...(isForked ? ['I2'] : [])],
        renames: [{ from: 'E1', column: 'KUNNR', to: 'id' }],
      },
      { name: 'J1', ...(first as Draft) },
      { name: 'N', ...draw(fc.constantFrom(...RULES.filter(({ kind }) => kind !== 'foreign-key'))), severity: 'warn' },
      { name: 'J2', ...(second as Draft) },
      { name: 'OUT', kind: 'target' },
    );
    const files = {
      'in.csv': randomFile(draw, 40),
      'more.csv': randomFile(draw, 30),
      'old.csv': randomFile(draw, 14),
      'erp.csv': randomFile(draw, 30, Object.keys(ERP), Object.values(ERP)),
    };
    return { flow, files };
  });
}

/** Rows as they can be compared between runs. */
export const comparable = (rows: Record<string, unknown>[] | undefined): [string, unknown][][] | undefined =>
  rows?.map((row) =>
    Object.entries(row).map(([name, cell]) => [
      name,
      /^ODI_PK$|CHECK_DATE$/.test(name) ? String(cell).length : (cell ?? ''),
    ]),
  );

/** Scripts and Spark keep no ledger, and so have no statuses. */
export const withoutStatuses = <Table>(tables: Record<string, Table>): Record<string, Table> =>
  Object.fromEntries(Object.entries(tables).filter(([name]) => !name.startsWith('STATUS_')));

/** Both kinds of key compared as numbers, which no random flow has. */
export const NUMBER_KEY_FLOW: Flow = flowOf(
  IN,
  { name: 'UK', kind: 'unique-key', columns: ['id'], numbers: ['id'] },
  {
    name: 'FK',
    kind: 'foreign-key',
    columns: ['boss'],
    numbers: ['boss'],
    references: { node: IN.name, columns: ['id'] },
  },
  OUT,
);

/** Groups with a majority, a tie, gaps and no value at all. */
export const AGREEING = {
  flow: flowOf(
    IN,
    { name: 'CITY', kind: 'consistent', column: 'city', by: ['zip'] },
    { name: 'GAP', kind: 'consistent', column: 'city', by: ['zip', 'land'], empty: 'reject', severity: 'warn' },
    { name: 'SUM', kind: 'condition', where: 'zip < 4 OR land IS NULL', column: 'land' },
    OUT,
  ),
  files: {
    'in.csv':
      'zip,land,city\n1,DE,Köln\n1,DE,Köln\n1,DE,köln\n1,DE,\n1,,Bonn\n2,DE,A\n2,DE,B\n2,DE, \n3,DE,\n,DE,C\n4,AT,Wien\n',
  },
};

export const SIGNED_FLOW = flowOf(
  IN,
  { name: 'R', kind: 'range', column: 'share', max: '50%', onlyWhen: "city <> 'Bern'" },
  { name: 'UK', kind: 'unique-key', columns: ['amount', 'city'], numbers: ['amount'], ignoreCase: true, keep: 'first' },
  { name: 'DAY', kind: 'range', column: 'at', max: '2024-01-31' },
  { name: 'D', kind: 'derive', column: 'off', value: 'amount * share' },
  OUT,
);
export const SIGNED_LINES = [
  'share,amount,city,at',
  '"12,5 %","€ 1.234,50",Βόλος,2024-01-31 14:00',
  '1%,"1234,5 €",ΒΌΛΟΣ,2024-01-01',
  '10%,"5,00- €",Oslo,2024-01-01',
  '51%,€1,Oslo,2024-01-01',
  '2%,$3,Oslo,2024-01-01',
];
