import { expect, test } from 'vitest';
import { percent } from '../../errors/wording';
import { commandFolder } from '../../testing/command';
import { csv, flowOf, IN, OUT } from '../../testing/runs';
import { shortfall } from './scores';

const KEY = { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true };
const HEIGHT = { name: 'HEIGHT', kind: 'range', column: 'height', max: 200, owner: 'H<i>R' };
const FIX = { name: 'FIX', kind: 'correction', changes: [{ column: 'height', was: '1800', to: '180' }] };
const TARGET = { ...OUT, goal: 75 };
const FIRST = csv('id,height', '1,180', '2,<b>secret', '3,1800', '4,240');
const SECOND = csv('id,height', '1,180', '2,<b>secret', '3,1800', '4,140', '5,150');

function folderWith(...nodes) {
  const folder = commandFolder({ 'flow.json': flowOf(IN, ...nodes) });
  const page = () => folder.read('out/scorecard.html');
  return {
    ...folder,
    page,
    text: () =>
      page()
        .replace(/<style>[^]*<\/style>/, '')
        .replaceAll(/(<[^>]*>|\s)+/g, ' '),
    run: (rows, ...options) => {
      folder.write({ 'in.csv': rows });
      return folder.sluice('run', 'flow.json', '--out', 'out', ...options);
    },
  };
}

test('reruns are one point, a change of the rules is marked, and corrections are shown apart', async () => {
  const { run, write, page, text } = folderWith(HEIGHT, TARGET);
  await run(FIRST);
  expect(text()).toContain('25.0% of the rows pass every rule. That is 2 rows short of the goal of 75%.');
  expect(text()).toContain('The trend starts with the next delivery.');
  write({ 'flow.json': flowOf(IN, FIX, HEIGHT, TARGET) });
  await run(FIRST);
  write({
    'flow.json': flowOf(
      IN,
      FIX,
      { ...HEIGHT, description: 'Nobody is that tall' },
      { ...KEY, primary: false, columns: ['height'], onlyWhen: 'id > 3' },
      TARGET,
    ),
  });
  await run(SECOND);
  expect(page()).toContain('Rows that pass, by delivery: 50.0%, 80.0%');
  expect(text()).toContain('The goal of 75% is met, but only after corrections.');
  expect(text()).toContain('Pass as delivered 60.0% 1 row needed a correction ▲ 35.0 points');
  expect(text()).toMatch(/The rules changed for [^:]* #3: added PK\./);
  expect(text()).toContain('H&#60;i&#62;R 80.0% ✓ met ▲ 30.0 1 1 0 1');
  expect(text()).toMatch(/Oldest open errors .*&#60;b&#62;secret/);
  expect(page()).not.toMatch(/<script|<b>|<i>|src=|href=/);
});

test('without examples neither the page nor the record has values, also after a stop', async () => {
  const { run, read, page, text } = folderWith(KEY, HEIGHT, { ...TARGET, maxErrors: 3 });
  await run(FIRST);
  await run(SECOND, '--no-examples');
  expect(text()).toContain('Oldest open errors');
  expect(page() + read('out/.sluice/runs/00000002.json')).not.toMatch(/secret|id 2/);
  await run(FIRST);
  expect(page()).toContain('secret');
  expect((await run(`${FIRST}9,999\n`, '--no-examples')).exit).toBe(1);
  expect(text()).toMatch(/Run 4, of .* was stopped and loaded nothing.* 25\.0% of the rows pass/);
  expect(page()).not.toContain('secret');
});

test('an undo brings the earlier page back, and its load leaves the trend', async () => {
  const { run, sluice, page } = folderWith(KEY, HEIGHT, TARGET);
  await run(FIRST);
  const before = page();
  await run(SECOND);
  await sluice('undo', 'out');
  expect(page()).toBe(before);
  await run(csv('id,height', '1,180'));
  expect(page()).toContain('Rows that pass, by delivery: 25.0%, 100%"');
});

test('a scorecard.html that Sluice did not write is in the way', async () => {
  const { run, write, page } = folderWith(HEIGHT, OUT);
  write({ 'out/scorecard.html': 'mine' });
  expect((await run(FIRST)).stderr).toContain('would replace scorecard.html, but Sluice did not write it');
  expect(page()).toBe('mine');
});

test('several targets add up, against the mean of their goals', async () => {
  const { run, text } = folderWith(HEIGHT, TARGET, { ...KEY, from: 'IN' }, { name: 'ALL', kind: 'target', goal: 100 });
  await run(FIRST);
  expect(text()).toContain('62.5% of the rows pass every rule. That is 2 rows short of the goal of 87.5%.');
  expect(text()).toMatch(/By target .* OUT 25\.0% ✕ below 3 3 ALL 100% ✓ met 0 0 By rule/);
});

test('no share is rounded up to a goal, and none that is right at it falls short', () => {
  expect([99.999, 100, (100 * 29) / 100, 97.96].map(percent)).toEqual(['99.9%', '100%', '29.0%', '97.9%']);
  expect(shortfall({ rows: 1000, failed: 989, goal: 1.1 })).toBe(0);
});
