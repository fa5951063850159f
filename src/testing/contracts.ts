import fc from 'fast-check';
import { csv } from './runs';

type Rule = { kind: string } & Record<string, unknown>;

export const LANDS = [
  { name: 'lands', kind: 'source', file: 'lands.csv' },
  { name: 'LANDS', kind: 'target' },
];
export const LANDS_FILE = csv('land code,id', 'NO,1', 'DE,2', 'de,007');

const CELLS = {
  id: ['1', '2', '3', '007', '7', '', ' '],
  land: ['NO', 'DE', 'de', 'Ö1', 'N\u00A0O', "O'x", ''],
  size: ['0', '-1', '5', '5.5', '200', '200.0001', 'n/a', ''],
  'due day': ['2024-02-29', '2023-02-29', '2020-01-01', '2019-12-31', '2024-2-1', 'soon', ''],
};

/** Rules on those columns, of every kind, with and without an equal in a contract. */
export const RULES: Rule[] = [
  { kind: 'not-null', columns: ['id', 'due day'] },
  { kind: 'unique-key', columns: ['id'] },
  { kind: 'unique-key', columns: ['land', 'id'], primary: true },
  { kind: 'unique-key', columns: ['size'], primary: true },
  { kind: 'unique-key', columns: ['land'], ignoreCase: true },
  { kind: 'foreign-key', columns: ['id'], references: { node: 'lands', columns: ['id'] } },
  { kind: 'foreign-key', columns: ['land', 'id'], references: { node: 'lands', columns: ['land code', 'id'] } },
  { kind: 'range', column: 'size', min: 0, max: 200 },
  { kind: 'range', column: 'SIZE', max: '200.000099999999999999' },
  { kind: 'range', column: 'id', min: 2 },
  { kind: 'range', column: 'due day', min: '2020-01-01' },
  { kind: 'range', column: 'due day', min: '2019-01-01 08:00', max: '2020-01-01' },
  { kind: 'condition', where: `CAST("due day" AS DATE) <> DATE '2020-01-01'` },
  { kind: 'pattern', column: 'land', pattern: String.raw`[A-Z]\S*|.e` },
  { kind: 'pattern', column: 'id', pattern: String.raw`\d` },
  { kind: 'pattern', column: 'land', pattern: String.raw`\w+` },
  { kind: 'one-of', column: 'id', values: [7, '1'] },
  { kind: 'one-of', column: 'land', values: ['NO', "O'x"] },
  { kind: 'one-of', column: 'land', values: ['de'], ignoreCase: true },
  { kind: 'date-format', column: 'due day', format: 'YYYY-MM-DD' },
  { kind: 'date-format', column: 'due day', format: 'YYYY-FMMM-DD' },
  { kind: 'condition', where: 'size * 2 > id OR land IS NULL' },
  { kind: 'condition', where: 'size < 200', unknown: 'reject' },
  { kind: 'condition', rejectWhere: "land NOT LIKE 'D%'" },
  { kind: 'condition', rejectWhere: 'size <= 0', unknown: 'reject' },
  { kind: 'condition', where: 'IS_NUMBER(size)' },
  { kind: 'condition', where: "size = 'n/a' OR size / 2 < 9" },
  { kind: 'consistent', column: 'land', by: ['id'] },
  { kind: 'consistent', column: 'size', by: ['land', 'due day'], empty: 'reject' },
  { kind: 'table-check', where: 'COUNT(*) > 14' },
  { kind: 'table-check', where: 'COUNT(DISTINCT id) < 5 OR MAX(LENGTH(land)) > 2' },
];

/** What a contract has no words for, and an import gets from the flow that the export kept. */
const OWN: Rule[] = [
  { kind: 'filter', where: "land <> 'de'" },
  { kind: 'derive', column: 'land', value: 'UPPER(land)' },
  { kind: 'unique-key', columns: ['id'], keep: 'last', message: 'Twice: ${id}' },
  { kind: 'not-null', columns: ['size'], flow: false },
];

const ONLY_WHEN = ["land = 'DE'", 'size > 0'].map((onlyWhen) => ({ onlyWhen }));
const setting = fc.constantFrom<object>({}, {}, {}, { severity: 'warn' }, { enabled: false }, ...ONLY_WHEN);

export const anyRules = (withOwn: boolean): fc.Arbitrary<(Rule & { name: string })[]> =>
  fc
    .array(fc.tuple(fc.constantFrom(...RULES, ...(withOwn ? [...OWN, ...OWN] : [])), setting), {
      minLength: 2,
      maxLength: 6,
    })
    .map((pairs) => pairs.map(([rule, keys], i) => ({ name: `R${i}`, ...(RULES.includes(rule) && keys), ...rule })));

export const anyRows: fc.Arbitrary<string> = fc
  .array(fc.tuple(...Object.values(CELLS).map((cells) => fc.constantFrom(...cells))), { minLength: 12, maxLength: 20 })
  .map((rows) => csv(`n,${Object.keys(CELLS).join()}`, ...rows.map((cells, i) => `${i},${cells.join()}`)));
