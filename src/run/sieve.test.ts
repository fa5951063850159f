import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { problemOf } from '../errors/sluice-error';
import { writeTable } from '../files/write';
import type { Flow } from '../flow/flow';
import { hasRole } from '../nodes/registry';
import { randomRuns } from '../testing/random-flows';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';
import { evaluateFlow } from './outcome';

const host = await flowHost();
const now = new Date(2030, 0, 1);

/** The files of a run, or its refusal, and whether any source was narrowed. */
function written(flow: Flow, sources: Record<string, string>, endsInCsv: boolean) {
  return host.workbench.job('run', { endsInCsv, now }, async (job) => {
    const result = await evaluateFlow(flow, host.filesOf(sources), 1, job).then(async ({ summary, outputs }) => {
      const files: Record<string, string> = {};
      for (const { name, table } of outputs) {
        const file = await writeTable(table, name, { format: 'csv' }, job.host);
        files[name] = new TextDecoder().decode(await file.read(0, file.size)).replaceAll(/\b[\dA-F]{32}\b/g, 'GUID');
      }
      return { summary, files };
    }, problemOf);
    return { result, isNarrowed: /\bdoubtful\b|again\.k/.test(JSON.stringify(job.trace.steps)) };
  });
}

async function bothWays(flow: Flow, sources: Record<string, string>) {
  const [narrow, whole] = [await written(flow, sources, true), await written(flow, sources, false)];
  expect(narrow.result).toEqual(whole.result);
  expect(JSON.stringify(whole.result)).not.toContain('hit a bug');
  expect(whole.isNarrowed).toBe(false);
  return narrow;
}

const NAMED = { name: 'NAMED', kind: 'not-null', columns: ['name'] };
const UNIQUE = { name: 'UNIQUE', kind: 'unique-key', columns: ['id'] };

describe('a source that stores only what its rules need', () => {
  test('gives the same files as a whole one, for random rules', async () => {
    let narrowed = 0;
    for (const { flow, files } of randomRuns(7, 9, 4)) {
      const rules = flow.nodes.filter((node) => /^N\d/.test(node.name) && hasRole(node, 'constraint'));
      const start = flow.nodes.slice(0, flow.nodes.findIndex(({ name }) => name === 'IN') + 1);
      const plain = flowOf(...start, ...rules.map((rule, i) => ({ ...rule, from: rules[i - 1]?.name ?? 'IN' })), OUT);
      narrowed += Number((await bothWays(plain, files)).isNarrowed);
      await bothWays(flow, files);
    }
    expect(narrowed).toBeGreaterThan(5);
  });

  test('gives the same files however the records are saved or damaged', async () => {
    const lines = [
      '1,Ann,x',
      '1,,"a,""b"""',
      '2,"B\r\nb",',
      '3, ,é',
      ' , , ',
      '',
      ',,',
      '4,short',
      '5,"open,x',
      '6,a"b,c',
    ];
    const file = fc.record({
      top: fc.constantFrom('', '\uFEFF', 'People of 2030\n\n', 'sep=,\n'),
      body: fc.array(fc.constantFrom(...lines), { minLength: 3, maxLength: 9 }),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      last: fc.constantFrom('', '\n', '\r\n', '\x1a'),
    });
    let narrowed = 0;
    for (const { top, body, lineEnd, last } of fc.sample(file, { seed: 3, numRuns: 80 })) {
      const text = top + ['id,name,note', ...body].join(lineEnd) + last;
      narrowed += Number((await bothWays(flowOf(IN, NAMED, UNIQUE, OUT), { 'in.csv': text })).isNarrowed);
    }
    expect(narrowed).toBeGreaterThan(20);
  });

  test('rejects the right rows of a file that several threads read', async () => {
    const line = (id: number): string =>
      `${id},${id % 997 === 0 ? 'x' : 'abcdef'[id % 6]},${id % 5003},"${'.'.repeat(400)},"`;
    const ids = Array.from({ length: 60_000 }, (_, id) => id);
    const rules = [
      { name: 'CODE', kind: 'one-of', column: 'code', values: 'abcdef'.split('') },
      { name: 'SOME', kind: 'range', column: 'count', min: 1 },
    ];
    const { result, isNarrowed } = await written(
      flowOf(IN, ...rules, OUT),
      { 'in.csv': ['id,code,count,note', ...ids.map(line)].join('\r\n') },
      true,
    );
    const { OUT: target = '', E$_OUT: errors = '' } = 'files' in result ? result.files : {};
    const isBad = (id: number): boolean => id % 997 === 0 || id % 5003 === 0;
    expect(isNarrowed).toBe(true);
    expect(target === csv('id,code,count,note', ...ids.filter((id) => !isBad(id)).map(line))).toBe(true);
    const listed = [...errors.matchAll(/^(\d+),F,.*?:\d\d,(\d+),/gm)].map(([, row, id]) => [
      Number(row) - 2,
      Number(id),
    ]);
    expect(listed).toEqual([0, ...ids.filter(isBad)].map((id) => [id, id]));
  });

  test('lists errors in order where they are too many to join and sort at once', async () => {
    const ids = Array.from({ length: 101_000 }, (_, id) => id);
    const file = [`id,name${',x'.repeat(98)}`, ...ids.map((id) => id + ','.repeat(99))].join('\n');
    const { result } = await written(flowOf(IN, NAMED, OUT), { 'in.csv': file }, true);
    const errors = 'files' in result ? result.files.E$_OUT : '';
    const listed = [...errors.matchAll(/^(\d+),F,.*?:\d\d,(\d+),/gm)].map(([, row, id]) => `${row} ${id}`);
    expect(listed.join()).toBe(ids.map((id) => `${id + 2} ${id}`).join());
  });

  test('takes a decimal mark from a column that no rule names', async () => {
    const flow = flowOf(IN, { name: 'LIGHT', kind: 'range', column: 'kg', max: 100 }, OUT);
    const narrow = await bothWays(flow, { 'in.csv': csv('id,kg,price', '1,1.500,"2,5"', '2,7,"3,25"') });
    expect(narrow).toMatchObject({ isNarrowed: true, result: { files: { OUT: csv('id,kg,price', '2,7,"3,25"') } } });
  });

  test('keeps the cells that only a message, an "only when" or a dotted name asks for', async () => {
    const rule = {
      name: 'R',
      kind: 'condition',
      where: "pay.kind = 'cash'",
      onlyWhen: "land = 'DE'",
      message: '${who}',
    };
    const file = csv('id,who,land,pay.kind,note', '1,Ann,DE,card,x', '2,Bob,FR,card,y', '3,Cy,DE,cash,z');
    const { result, isNarrowed } = await bothWays(flowOf(IN, rule, OUT), { 'in.csv': file });
    expect(isNarrowed).toBe(true);
    expect(result).toMatchObject({ files: { E$_OUT: expect.stringMatching(/\n2,F,Ann,[^,]+,1,Ann,DE,card,x,.*\n$/) } });
  });

  test('serves two branches, each with its own errors', async () => {
    const other = [
      { ...UNIQUE, from: 'IN' },
      { name: 'OTHER', kind: 'target' },
    ];
    const file = csv('id,name,note', '1,Ann,x', '1,Bob,y', '2,,z');
    expect(await bothWays(flowOf(IN, NAMED, OUT, ...other), { 'in.csv': file })).toMatchObject({
      isNarrowed: true,
      result: { files: { OUT: csv('id,name,note', '1,Ann,x', '1,Bob,y'), OTHER: csv('id,name,note', '2,,z') } },
    });
  });

  test('is not used where a foreign key looks in the rows', async () => {
    const boss = {
      name: 'BOSS',
      kind: 'foreign-key',
      columns: ['boss'],
      references: { node: 'IN', columns: ['name'] },
    };
    const file = csv('id,name,boss', '1,Ann,Bob', '2,Bob,Cy');
    expect((await bothWays(flowOf(IN, boss, OUT), { 'in.csv': file })).isNarrowed).toBe(false);
  });
});
