import { Parser } from 'saxen';
import { expect, test } from 'vitest';
import { commandFolder } from '../testing/command';
import { csv, flowOf, IN, OUT } from '../testing/runs';

const flow = flowOf(
  IN,
  { name: 'H<i>', kind: 'condition', where: 'height <= 200' },
  { name: 'NN', kind: 'not-null', columns: ['id'] },
  { name: 'W', kind: 'one-of', column: 'id', values: ['1'], severity: 'warn' },
  { name: 'OFF', kind: 'not-null', columns: ['id'], enabled: false },
  OUT,
);
const files = { 'flow.json': flow, 'in.csv': csv('id,height', '1,180', '2,<script>secret') };
const RUN = ['run', 'flow.json', '--out', 'out'];

test("a run's report has each rule in words, with examples as text, and the trend", async () => {
  const { sluice, read, write } = commandFolder(files);
  await sluice(...RUN);
  write({ 'in.csv': `${files['in.csv']}3,201\n` });
  await sluice(...RUN);
  const report = read('out/report.html');
  expect(report).toContain('<strong>height must be at most 200</strong>');
  expect(report).toMatch(/Row 3: .*&#60;script&#62;secret/);
  expect(report).toContain('Errors by delivery: 1, 2');
  expect(report).not.toMatch(/<script|<i>|src=|href=/);
});

test('values can be left out of it, and JUnit has a case for each rule', async () => {
  const { sluice, read } = commandFolder(files);
  await sluice(...RUN, '--no-examples', '--junit');
  expect(read('out/report.html') + read('out/junit.xml')).not.toContain('secret');

  const tags = [];
  const parser = new Parser();
  parser.on('openTag', (tag, attributes, decode) => tags.push(tag === 'testcase' ? decode(attributes().name) : tag));
  parser.parse(read('out/junit.xml'));
  expect(tags).toEqual([
    'testsuites',
    'testsuite',
    'H<i>',
    'failure',
    'NN',
    'W',
    'system-out',
    'OFF',
    'skipped',
    'Load OUT',
  ]);
  expect(read('out/junit.xml')).toContain('tests="5" failures="1" errors="0" skipped="1"');
});
