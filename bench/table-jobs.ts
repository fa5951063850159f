import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from './jobs';
import { people, readJson, WORK } from './measure';

type Node = Record<string, unknown>;

interface Tables {
  /** Each file's lines, by name. */
  files: Record<string, string[]>;
  /** The keys of the people's source. */
  source?: Node;
  /** What follows the nine rules. It may look in the source `other`, which reads other.csv. */
  last?: Node;
}

const BY_ID = { columns: ['id'], references: { node: 'other', columns: ['id'] } };

function inParts([header, ...lines]: string[], count: number): Tables {
  const length = Math.ceil(lines.length / count);
  const parts = Array.from({ length: count }, (_, i) => [
    `part-${String(i).padStart(4, '0')}.csv`,
    [header, ...lines.slice(i * length, (i + 1) * length)],
  ]);
  return { files: Object.fromEntries(parts), source: { files: ['part-*.csv'] } };
}

const beside = (lines: string[], other: string[], last: Node): Tables => ({
  files: { 'people.csv': lines, 'other.csv': other },
  last: { name: 'LAST', ...BY_ID, ...last },
});

const backwards = ([header, ...lines]: string[]): string[] => [header, ...lines.toReversed()];

const orderLines = ([, ...lines]: string[]): string[] => [
  'id,qty,price',
  ...[1, 2, 3, 4, 5].flatMap((qty) => lines.map((line, i) => `${line.split(',')[0]},${qty},${(i % 9973) / 100}`)),
];

/** The nine-rule job over several tables, made from the lines of its file. */
export const TABLE_JOBS: Record<string, (lines: string[]) => Tables> = {
  'one file': (lines) => ({ files: { 'people.csv': lines } }),
  'twelve files': (lines) => inParts(lines, 12),
  '1,000 files': (lines) => inParts(lines, 1000),
  'a lookup into as many rows': (lines) =>
    beside(lines, backwards(lines), { kind: 'lookup', bring: [{ name: 'town', from: 'city' }] }),
  'a total over five times as many lines': (lines) =>
    beside(lines, orderLines(lines), { kind: 'lookup', bring: [{ name: 'sum', total: 'SUM(qty * price)' }] }),
  'a reconciliation with as many rows': (lines) =>
    beside(
      lines,
      backwards(lines).map((line, i) => (i % 100 === 1 ? line.replace('active', 'closed') : line)),
      { kind: 'reconcile' },
    ),
};

export function tableJob(title: string, rows: number): Job & { cells: number } {
  const [plain, folder] = [people(rows), join(WORK, `tables-${title.replaceAll(/\W+/g, '-')}-${rows}`)];
  const [flowPath, cellsPath] = [join(folder, 'job.json'), join(folder, 'cells.txt')];
  if (!existsSync(flowPath)) {
    mkdirSync(folder, { recursive: true });
    copyFileSync(join(plain, 'countries.csv'), join(folder, 'countries.csv'));
    const all = readFileSync(join(plain, 'people.csv'), 'utf8').trimEnd().split('\n');
    const { files, source = { file: 'people.csv' }, last } = TABLE_JOBS[title](all);
    for (const [name, lines] of Object.entries(files)) writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
    const cells = Object.values(files).map((lines) => (lines.length - 1) * lines[0].split(',').length);
    writeFileSync(cellsPath, String(cells.reduce((a, b) => a + b)));
    const [countries, { name }, ...rules] = readJson(join(plain, 'flow.json')).nodes;
    const path = [{ name, kind: 'source', ...source }, ...rules.toSpliced(-1, 0, ...(last ? [last] : []))];
    const others = last ? [{ name: 'other', kind: 'source', file: 'other.csv' }] : [];
    const nodes = [countries, ...others, ...path.map((node, i) => ({ ...node, from: path[i - 1]?.name }))];
    writeFileSync(flowPath, JSON.stringify({ version: 1, name: 'Bench', nodes }));
  }
  const files = readdirSync(folder).flatMap((name) => (name.endsWith('.csv') ? join(folder, name) : []));
  return { files: [flowPath, ...files], rows, cells: readJson(cellsPath) };
}
