import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseFlow } from '../../flow/flow-file';
import { flowProblems } from '../../flow/problems';
import { filesAmong, filesOf } from '../../flow/source-files';
import { kindOf } from '../../nodes/registry';
import { SAMPLES } from './samples';

test.each(SAMPLES)('the card of $title says what its folder holds', ({ folder, title, files, rows, icons }) => {
  const read = (name) => readFileSync(`public/samples/${folder}/${name}`, 'utf8');
  const flow = parseFlow(read('flow.json'), 'flow.json');
  expect(flowProblems(flow)).toEqual([]);
  expect(flow.name).toBe(title);
  expect(filesAmong(filesOf(flow), files)).toEqual(files);
  expect(files.flatMap((name) => read(name).trimEnd().split('\n').slice(1))).toHaveLength(rows);
  const rules = flow.nodes.map(kindOf).filter(({ group }) => group !== 'Data');
  expect(rules.map(({ icon }) => icon)).toEqual(icons);
});
