import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { people, readJson, sluice, WORK } from './measure';

type Node = Record<string, unknown>;

/** A flow with its files. */
export interface Job {
  files: string[];
  /** How many rows it must read. */
  rows: number;
  /** It is timed on its second run, which meets the first one's target. */
  runsTwice?: boolean;
}

interface Change {
  rows?: number;
  /** Writes the data, and gives its name. */
  data?: (csv: string, folder: string) => string;
  rules?: (nine: Node[]) => Node[];
  target?: Node;
}

const text =
  (change: (csv: string) => string | Buffer, name = 'people.csv'): Change['data'] =>
  (csv, folder) => {
    writeFileSync(join(folder, name), change(readFileSync(csv, 'utf8')));
    return name;
  };

function asJson(csv: string): string {
  return JSON.stringify(Papa.parse(csv, { header: true, skipEmptyLines: true }).data);
}

const saved =
  (format: string): Change['data'] =>
  (csv, folder) => {
    writeFileSync(join(folder, 'flow.json'), JSON.stringify(flowOf('people.csv', [], { name: 'people' }, 'in')));
    const [node, ...args] = sluice(
      'run',
      join(folder, 'flow.json'),
      '--out',
      folder,
      '--input',
      `in=${csv}`,
      '--format',
      format,
    );
    execFileSync(node, args);
    return `people.${format}`;
  };

function flowOf(file: string, rules: Node[], target: Node = {}, source = 'people') {
  const path = [{ name: source, kind: 'source', file }, ...rules, { name: 'PEOPLE', kind: 'target', ...target }];
  const lookups = rules.some(({ references }) => references)
    ? [{ name: 'countries', kind: 'source', file: 'countries.csv' }]
    : [];
  return {
    version: 1,
    name: 'Bench',
    nodes: [...lookups, ...path.map((node, i) => ({ ...node, from: path[i - 1]?.name }))],
  };
}

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

export const widened = (csv: string, columns: number): string =>
  csv.replaceAll(
    /^.+/gm,
    (line, at) => `${line},${times(columns - 10, (i) => (at === 0 ? `extra${i}` : (at * (i + 3)) % 99_991)).join()}`,
  );

const damaged = (csv: string): string => {
  let line = 0;
  return csv.replaceAll('\n', () => (++line % 1000 === 0 ? ',surplus\n' : '\n'));
};

const continental = (csv: string): string =>
  csv
    .replaceAll(',', ';')
    .replaceAll(/(?<=;-?\d+)\.(?=\d+;)/g, ',')
    .replaceAll(/;(\d{4})(\d\d)(\d\d);/g, ';$3/$2/$1;');

const corrected = (nine: Node[]): Node[] => [
  {
    name: 'FIX',
    kind: 'correction',
    changes: times(50_000, (i) => ({
      column: 'status',
      was: 'active',
      to: 'pending',
      row: { id: `${1_000_001 + i}` },
    })),
  },
  ...nine,
];

/** The nine-rule job on `rows` rows, changed in one way each. The first is the job as it is. */
export function changes(rows: number): Record<string, Change> {
  return {
    'the nine rules': {},
    'three rows': { rows: 3 },
    'Windows-1252, semicolons': { data: text((csv) => Buffer.from(csv.replaceAll(',', ';'), 'latin1')) },
    'a blank last line': { data: text((csv) => `${csv}\n`) },
    'a record in 1,000 unreadable': { data: text(damaged) },
    XLSX: { data: saved('xlsx') },
    JSON: { data: text(asJson, 'people.json') },
    Parquet: { data: saved('parquet') },
    'half the rows fail': { rules: (nine) => [...nine, { name: 'HALF', kind: 'condition', where: 'height <= 172' }] },
    '1,000 columns, as many cells': { rows: rows / 100, data: text((csv) => widened(csv, 1000)) },
    '200 rules': {
      rules: (nine) => [
        ...nine,
        ...times(191, (i) => ({
          name: `R${i}`,
          kind: 'condition',
          where: i % 2 ? `balance <> ${i}` : `city <> 'City ${i}'`,
        })),
      ],
    },
    'append to as many rows': {
      rules: (nine) => nine.filter(({ kind }) => kind !== 'unique-key'),
      target: { mode: 'append' },
    },
    'incremental, on as many rows': { target: { mode: 'incremental', updateKey: ['id'] } },
    '50,000 corrections': { rules: corrected },
    '50,000 corrections, three rows': { rows: 3, rules: corrected },
    '1,000 number conditions, one row': {
      rows: 1,
      rules: () => times(1000, (i) => ({ name: `R${i}`, kind: 'condition', where: `balance <> ${i}` })),
    },
    'day-first dates and decimal commas': {
      data: text(continental),
      rules: (nine) =>
        nine.map((rule) => (rule.name === 'CK_DATE' ? { ...rule, where: "birth_date >= '1941-01-01'" } : rule)),
    },
    'a filter and a derived column': {
      rules: (nine) => [
        ...nine,
        { name: 'F', kind: 'filter', where: "status <> 'pending'" },
        { name: 'D', kind: 'derive', column: 'gross', value: 'ROUND(balance * 1.19, 2)' },
      ],
    },
    'the email service': {
      rules: (nine) => [
        ...nine,
        {
          name: 'S',
          kind: 'dq-service',
          service: 'cleanse_email',
          inputs: { in_email: 'email' },
          outputs: { out_email: 'email' },
        },
      ],
    },
  };
}

export function jobOf(title: string, size: number): Job {
  const { rows = size, data = text((csv) => csv), rules = (nine) => nine, target } = changes(size)[title];
  const [plain, folder] = [people(rows), join(WORK, `${title.replaceAll(/\W+/g, '-')}-${size}`)];
  const flowPath = join(folder, 'job.json');
  if (!existsSync(flowPath)) {
    mkdirSync(folder, { recursive: true });
    copyFileSync(join(plain, 'countries.csv'), join(folder, 'countries.csv'));
    const nine = readJson(join(plain, 'flow.json')).nodes.slice(2, -1);
    writeFileSync(flowPath, JSON.stringify(flowOf(data(join(plain, 'people.csv'), folder), rules(nine), target)));
  }
  const files = readJson(flowPath).nodes.flatMap(({ file }) => (file ? join(folder, file) : []));
  return { files: [flowPath, ...files], rows, runsTwice: target?.mode !== undefined };
}
