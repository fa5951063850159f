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

/** Flows with awkward data. Each is dealt `size` nodes from a shuffled deck, so that a few of them have every kind. */
export function randomRuns(seed: number, count: number, size: number): RandomRun[] {
  let draws = seed * 10_000;
  const draw = <T>(arbitrary: fc.Arbitrary<T>): T =>
    fc.sample(arbitrary, { seed: draws++, numRuns: 1, unbiased: true })[0] as T;
  const all = [...RULES, ...STEPS];
  const deck: Draft[] = [];
  const line = fc.tuple(...Object.values(CELLS).map((cells) => fc.constantFrom(...cells).map(quoted)));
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
    const lines = draw(fc.array(line, { minLength: 80, maxLength: 80 })).map((cells) => cells.join(','));
    return {
      flow,
      files: { 'in.csv': csv(Object.keys(CELLS).join(','), ...lines), 'codes.csv': csv('code', 'DE', 'FR', 'XX', 'ß') },
    };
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
