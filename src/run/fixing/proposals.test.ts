import { expect, test } from 'vitest';
import { alwaysReplacing, withChanges } from '../../flow/corrections';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { draftEvaluation, nodeNamed } from '../inspection/analyse';
import { effectInFlow } from '../inspection/effect';
import { failuresOf, pendingCells } from './failures';
import { proposalsFor, stillOpen } from './proposals';
import { spellingGroups } from './spelling-groups';
import { tieToRows } from './tie';

const host = await flowHost();

function proposed(flow, input: string, checked = flow) {
  const files = host.filesOf({ 'in.csv': input });
  return host.jobRunner.job('mend', {}, async (job) => {
    const [failures, now] = [
      await failuresOf('OUT', draftEvaluation(checked, files, job)),
      draftEvaluation(flow, files, job),
    ];
    const { proposals } = await stillOpen(await proposalsFor(failures), failures, await pendingCells(failures, now));
    const edits = proposals.flatMap(({ rule: at, column, to, rows }) => rows.map((n) => ({ at, n, column, to })));
    return {
      lines: proposals.map(({ rows, was, to, isSure }) => `${rows.join()} ${was}>${to}${isSure ? '' : '?'}`),
      mended: withChanges(flow, (await tieToRows('OUT', edits, now)).placed),
    };
  });
}

const numbered = (header: string, ...lines: string[]) =>
  csv(`n,${header}`, ...lines.map((line, i) => `${i + 2},${line}`));
const linesFor = async (rule, input) => (await proposed(flowOf(IN, { name: 'R', ...rule }, OUT), input)).lines;

test("a group's commonest value is proposed, doubtfully where it is weak, and not in a tie", async () => {
  const flow = flowOf(IN, { name: 'R', kind: 'consistent', column: 'city', by: ['zip'], empty: 'reject' }, OUT);
  const input = numbered('zip,city', '1,Ulm', '1,Ulm', '1,Uml', '1,', '2,Hof', '2,Hof', '2,A', '2,B', '3,C', '3,D');
  const { lines, mended } = await proposed(flow, input);
  expect(lines).toEqual(['4 Uml>Ulm', '5 >Ulm', '8 A>Hof?', '9 B>Hof?']);
  expect((await host.run(mended, input)).errors).toEqual(['10 R', '11 R']);
  expect((await proposed(mended, input, flow)).lines).toEqual([]);
});

test("where two rules blame each other's cell, neither value is sure", async () => {
  const same = (column, by) => ({ name: column, kind: 'consistent', column, by: [by] });
  const input = numbered('zip,city', '1,Ulm', '1,Ulm', '2,Hof', '2,Hof', '1,Hof');
  expect((await proposed(flowOf(IN, same('city', 'zip'), same('zip', 'city'), OUT), input)).lines).toEqual([
    '6 Hof>Ulm?',
    '6 1>2?',
  ]);
});

test("a group's value beats emptying a placeholder", async () => {
  const rules = [
    { name: 'A', kind: 'condition', rejectWhere: "city = 'N/A'" },
    { name: 'B', kind: 'consistent', column: 'city', by: ['zip'] },
  ];
  expect((await proposed(flowOf(IN, ...rules, OUT), numbered('zip,city', '1,Ulm', '1,Ulm', '1,N/A'))).lines).toEqual([
    '4 N/A>Ulm',
  ]);
});

test('a letter beside digits may be a slip for a digit', async () => {
  const input = numbered('size', ...Array(6).fill('3 guests'), '3x guests');
  expect(await linesFor({ kind: 'pattern', column: 'size', pattern: '[0-9]+ guests' }, input)).toEqual([
    '8 3x guests>3 guests?',
  ]);
});

test('a unit is taken off, surely only where the number fits the column', async () => {
  const input = numbered('g', '100', '900', '250 g', '300 g', '2 g', '500 kg', '3x', 'N/A', 'heavy');
  expect(await linesFor({ kind: 'condition', where: 'IS_NUMBER(g)' }, input)).toEqual([
    '4 250 g>250',
    '5 300 g>300',
    '9 N/A>',
    '6 2 g>2?',
    '7 500 kg>500?',
  ]);
});

test('a value that would fail too is not proposed', async () => {
  const rule = { kind: 'range', column: 'g', max: 200 };
  expect(await linesFor(rule, numbered('g', '1', '2', '199', '150 g', '250 g'))).toEqual(['5 150 g>150']);
});

test('the blamed side of an equation is worked out, as the column writes numbers', async () => {
  const rule = { kind: 'condition', where: 'total = qty * price', column: 'total' };
  const input = csv('qty;price;total', '2;1,25;2,5', '3;1,5;9,99', '1;2,5;2,5');
  expect(await linesFor(rule, input)).toEqual(['3 9,99>4,50']);
  expect(await linesFor({ ...rule, column: undefined }, input)).toEqual([]);
  const flow = flowOf(IN, { name: 'R', ...rule }, { name: 'FEW', kind: 'range', column: 'qty', max: 2 }, OUT);
  expect((await proposed(flow, input)).lines).toEqual(['3 9,99>4,50?']);
});

test('a condition can blame a column that it does not read', async () => {
  const rule = { name: 'R', kind: 'condition', where: 'low <= high', column: 'NOTE' };
  const [flow, files] = [
    flowOf(IN, rule, OUT),
    host.filesOf({ 'in.csv': csv('low,high,note', '2,1,odd', '1,2,fine') }),
  ];
  const { values } = await host.jobRunner.job('mend', {}, (job) =>
    effectInFlow(nodeNamed(flow, 'R'), { limit: 5 }, draftEvaluation(flow, files, job)),
  );
  expect(values).toMatchObject([{ columns: ['note'], cells: ['odd'] }]);
  await expect(host.run(flow, csv('low,high', '2,1'))).rejects.toThrow('NOTE');
});

test('misspellings and broken characters are mended from the column', async () => {
  const input = numbered('city', ...Array(6).fill('Hamburg'), 'Hambrug', 'KÃ¶ln', 'Paris');
  const rule = { kind: 'condition', where: "city IN ('Hamburg', 'Köln')" };
  expect(await linesFor(rule, input)).toEqual(['8 Hambrug>Hamburg', '9 KÃ¶ln>Köln']);
});

test('spellings are grouped over all rows, and not again once they are replaced', async () => {
  const input = numbered('city', ...Array(5).fill('Hamburg'), 'Hambrug', 'New York', 'New York', 'new york', 'Ulm');
  const groupsIn = (flow) =>
    host.jobRunner.job('mend', {}, async (job) => {
      const { groups } = await spellingGroups(
        'OUT',
        'city',
        draftEvaluation(flow, host.filesOf({ 'in.csv': input }), job),
      );
      return groups.map(({ spellings, isSure }) => [spellings.map(({ value }) => value).join(), isSure]);
    });
  const flow = flowOf(IN, { name: 'R', kind: 'range', column: 'n', max: 3 }, OUT);
  expect(await groupsIn(flow)).toEqual([
    ['New York,new york', true],
    ['Hamburg,Hambrug', false],
  ]);
  const mended = alwaysReplacing(flow, 'OUT', { column: 'city', was: 'new york', to: 'New York' });
  expect(await groupsIn(mended)).toEqual([['Hamburg,Hambrug', false]]);
});
