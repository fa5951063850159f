import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, test } from 'vitest';
import { commandFolder } from '../testing/command';
import { recordingHost } from '../testing/own-server';

const FLOW = {
  version: 1,
  name: 'People\nBcc: x@example.com',
  nodes: [
    { name: 'people', kind: 'source', file: 'in.csv' },
    { name: 'TALL', kind: 'condition', from: 'people', where: 'height <= 200' },
    { name: 'OUT', kind: 'target', from: 'TALL', maxErrors: 0 },
  ],
};

const run = (csv: string | undefined, address: string) =>
  commandFolder({ 'flow.json': FLOW, ...(csv && { 'in.csv': csv }) }).sluice(
    ...'run flow.json --out out --notify'.split(' '),
    address,
  );

test.each([
  ['a stopped run', 'name,height\nQuill,987\nAnn,180\n', 1, 'run 1 was stopped: 1 of 2 rows for OUT were rejected.'],
  ['a file that has lost its header', 'Quill,987\nAnn,180\n', 2, 'could not finish at the step TALL.'],
  ['a file that is not there', undefined, 2, 'There is no file'],
])('%s sends one notice, without a cell', async (_, csv, exit, words) => {
  const { url, seen } = await recordingHost((response) => response.end('{}'));
  expect(await run(csv, url.replace('//', '//me:p%40ss@'))).toMatchObject({
    exit,
    stderr: expect.not.stringContaining('notice'),
  });
  expect(seen).toMatchObject([{ method: 'POST', headers: { authorization: `Basic ${btoa('me:p@ss')}` } }]);
  expect(JSON.parse(seen[0].body)).toMatchObject({
    flow: FLOW.name,
    status: 'error',
    text: expect.stringContaining(words),
  });
  expect(seen[0].body).not.toMatch(/quill|987/i);
});

test('a notice that is turned down is reported without its secret, and changes no result', async () => {
  const { url, seen } = await recordingHost((response) => response.writeHead(500).end());
  const { exit, stderr } = await run('name,height\nBo,300\n', `${url}/hooks/secret`);
  expect([exit, stderr]).toEqual([1, expect.stringMatching(/could not be sent to 127.*status 500/)]);
  expect(stderr).not.toContain('secret');
  expect(await run('name,height\nAnn,180\n', url)).toMatchObject({ exit: 0 });
  expect(await run('name,height\nAnn,180\n', 'smtp://127.0.0.1')).toMatchObject({ exit: 2, stdout: '' });
  expect(seen).toHaveLength(1);
});

test('a mail server gets the notice, for each receiver and no other', async () => {
  const mails: { from: string; to: string[]; body: string }[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ password }, _, done) => (password === 'p@ss' ? done(null, { user: 1 }) : done(new Error('Wrong'))),
    async onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      mails.push({ from: envelope.mailFrom.address, to, body: await text(stream) });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const { port } = server.server.address() as AddressInfo;
  const address = `smtp://me:p%40ss@127.0.0.1:${port}?to=ann+dq@example.com,bo@example.com&from=dq@example.com`;
  expect(await run('name,height\nQuill,987\n', address)).toMatchObject({ exit: 1 });
  expect(mails).toMatchObject([{ from: 'dq@example.com', to: ['ann+dq@example.com', 'bo@example.com'] }]);
  expect(mails[0].body.replaceAll('=\r\n', '')).toMatch(/Subject: Sluice: People.*1 of 1 rows for OUT were rejected/s);
  expect(mails[0].body).not.toContain('Quill');
  expect((await run(undefined, address.replace('p%40ss', 'other'))).stderr).toMatch(/could not be sent.*Wrong/);
});
