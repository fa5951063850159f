import { expect, test } from 'vitest';
import { testGateway } from '../testing/gateway';
import { functionsIn, hostedFunction } from './hosted';

const { signal } = new AbortController();
const open = (source, name = 'idq_it') =>
  hostedFunction(
    { module: 'codes', function: name },
    { a: 'é' },
    testGateway({ modules: { codes: source } }).scripts,
    signal,
  );
const call = async (source) => (await open(source))('zoë', signal);

test('only idq_ functions are listed', async () => {
  const source = 'idq_limit = 3\ndef helper(): pass\ndef idq_b(c, p): pass\ndef idq_a(c, p): pass';
  expect(await functionsIn({ module: 'codes', source }, testGateway().scripts, signal)).toEqual(['idq_b', 'idq_a']);
  await expect(open(source, 'idq_c')).rejects.toThrow(/no function idq_c.*idq_b or idq_a/);
});

test('nothing that a script prints or reads touches its reply', async () => {
  const source = `
import os, sys
print("loading")
def idq_it(csvstr, params):
    print("working"); os.write(1, b"raw\\n"); os.system("echo child"); sys.stdin.read()
    sys.stdout.buffer.write(b"bytes")
    return csvstr + params["a"]`;
  expect(await call(source)).toMatchObject({ text: 'zoëé', printed: 'working\nbytes' });
});

test('a module is loaded once for all its batches', async () => {
  const next = await open('seen = []\ndef idq_it(c, p):\n    seen.append(c)\n    return "".join(seen)');
  await next('a', signal);
  expect((await next('b', signal)).text).toBe('ab');
});

test.each([
  [
    'def idq_it(c, p):\n    return helper()\ndef helper():\n    return 1 / 0',
    /codes\.py, line 4, stopped with ZeroDivisionError[^]*return helper\(\)/,
  ],
  ['x = 1\ndef idq_it(c, p)\n    pass', /line 2, stopped with SyntaxError/],
  ['import no_such_package.part', /line 1, needs the package no_such_package.*pip install no_such_package/],
  ['def idq_it(c, p): pass', /must return its table as text, not NoneType/],
  ['import sys\ndef idq_it(c, p): sys.exit("enough")', /SystemExit: enough/],
  ['import os\ndef idq_it(c, p): os._exit(3)', /python3 ended.*status 3/],
])('a failure is explained: %#', async (source, words) => {
  await expect(call(source)).rejects.toThrow(words);
});

test('Cancel ends a script that never would, and the next call starts afresh', async () => {
  const next = await open('def idq_it(c, p):\n    while c == "forever": pass\n    return c');
  const cancel = new AbortController();
  const endless = next('forever', cancel.signal);
  setTimeout(() => cancel.abort(), 50);
  await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
  expect((await next('again', signal)).text).toBe('again');
});
