import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { OutputFolder } from '../../workspace/output-folder.node';
import { draftEvaluation } from '../inspection/analyse';
import { loadToRedo } from './redo';

const host = await flowHost();
const APPENDING = [IN, { ...OUT, mode: 'append' }];
const OTHER = [
  { name: 'MORE', kind: 'source', file: 'more.csv' },
  { name: 'LOG', kind: 'target', mode: 'append' },
];
const delivery = (first, second = first) => ({ 'in.csv': csv('id', first), 'more.csv': csv('id', second) });

test.each([
  ['it has the same deliveries', delivery('2'), OTHER, 2],
  ['the delivery is a new one', delivery('3'), OTHER, undefined],
  ['the delivery is of an earlier load', delivery('1'), OTHER, undefined],
  ['another target has its next file', delivery('2', '3'), OTHER, undefined],
  ['another target is gone', delivery('2'), [], undefined],
])('the load to redo where %s', async (_, sources, others, session) => {
  const folder = host.folder();
  for (const id of ['1', '2']) await folder.run(flowOf(...APPENDING, ...OTHER), delivery(id));
  const flow = flowOf(...APPENDING, ...others);
  const load = await OutputFolder.hold(folder.path, {}, (workspace) =>
    host.jobRunner.job('redo', {}, (job) =>
      loadToRedo(workspace, flow.name, draftEvaluation(flow, host.filesOf(sources), job)),
    ),
  );
  expect(load?.session).toBe(session);
});
