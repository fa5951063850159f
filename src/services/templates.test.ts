import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkedService } from '../flow/flow-file';
import { testService } from '../run/inspection/trials';
import { commandFolder } from '../testing/command';
import { loopback, REPLY_HEADER, SVC, testGateway, upperAt } from '../testing/gateway';
import { csv, flowOf, IN, OUT } from '../testing/runs';
import { filledCall, placeholdersOf } from './templates';

const SECRET = "fern & m0ss's/+";
/** Each spelling of the secret keeps this part. */
const TRACE = /m0ss/;

test.each([
  ['https://dq.example.com/${word}?a=${word}', 'https://dq.example.com/a%2Fb%20%23?a=a%2Fb%20%23&p=a%2Fb%20%23'],
  ['${base}/codes', 'https://dq.example.com/v1/codes?p=a%2Fb%20%23'],
  ['${whole}', 'https://dq.example.com/v1?key=k&p=a%2Fb%20%23'],
  ['http://${host}:${port}/${nested}', 'http://dq.example.com:81/%24%7Bword%7D?p=a%2Fb%20%23'],
])('the location %s is filled in', (location, address) => {
  const [host, base] = ['dq.example.com', 'https://dq.example.com/v1'];
  const properties = { word: 'a/b #', base: `${base}/`, whole: `${base}?key=k`, host, port: '81', nested: '${word}' };
  checkedService(upperAt(location));
  expect(filledCall(location, { p: '${word}' }, { properties, parameters: {} }).address.href).toBe(address);
});

test("a value is a secret by its own name, or by its parameter's", () => {
  const found = placeholdersOf('https://h/${dqToken}?api_key=${a}&q=${keyword}', { password: '${b}', c: '${KEY_2}' });
  expect(found.filter(({ isSecret }) => !isSecret).map(({ name }) => name)).toEqual(['keyword']);
  expect(found).toHaveLength(5);
});

test('a trial shows the names of its values, and nothing that the service quotes of them', async () => {
  const server = await loopback(({ url }) => ({ status: 404, body: `Cannot POST ${url}` }));
  const gateway = testGateway({ properties: { hook: `${server.url}/m0ss-path?sig=m0ss-sig`, licence: SECRET } });
  const use = { inputs: { in_code: 'a' }, parameters: { fallback: 'a ${licence}' } };
  const trial = await testService(upperAt('${hook}'), use, gateway, new AbortController().signal);
  expect(trial.request.url).toBe('${hook}?fallback=a%20${licence}');
  expect(trial.reply.text).toBe('Cannot POST [hidden]?sig=[hidden]&fallback=a%20[hidden]');
  expect(JSON.stringify(trial)).not.toMatch(TRACE);
});

describe('the command', () => {
  const SCRIPT = `import os
def idq_echo(text, params): return f"${REPLY_HEADER}\\n{params['fallback']},FINE,CLEANSED"
def idq_raise(text, params): raise ValueError("x" * 980 + params["fallback"] + repr(params))
def idq_crash(text, params):
    os.write(2, params["fallback"].encode())
    os._exit(3)`;

  /** With all that the run printed or wrote, as one text. */
  async function run(location, fallback, properties) {
    const flow = { ...flowOf(IN, { ...SVC, parameters: { fallback } }, OUT), services: [upperAt(location)] };
    const { sluice, path, read } = commandFolder({ 'flow.json': flow, 'in.csv': csv('code', 'a'), 'codes.py': SCRIPT });
    const options = Object.entries(properties).flatMap((pair) => ['--property', pair.join('=')]);
    const ended = await sluice('run', 'flow.json', '--out', 'out', '--scripts', '.', ...options);
    const files = readdirSync(path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
    return { ...ended, read, everything: [ended.stdout, ended.stderr, ...files].join('\n') };
  }
  const sent = ({ url }) => new URL(url, 'http://h').searchParams.get('fallback');

  test('sends a secret, and keeps it out of the rows and the tags that quote it', async () => {
    const server = await loopback((request) => ({
      body: csv(REPLY_HEADER, `,${sent(request)} ${request.url},INVALID`),
    }));
    const properties = { base: server.url, apiKey: SECRET, licence: 'm0ss-licence' };
    const { read, everything } = await run('${base}/${licence}', '${apiKey}', properties);
    expect(server.requests.map(sent)).toEqual([SECRET]);
    expect(read('out/E$_OUT.csv')).toContain('([hidden] /[hidden]?fallback=[hidden])');
    expect(everything).not.toMatch(TRACE);
  });

  test.each([
    (request) => ({ status: 403, body: `${sent(request)} in ${request.url}` }),
    (request) => ({ status: 400, body: new URLSearchParams({ was: sent(request) }).toString() }),
    (request) => ({ status: 400, body: `<p>${sent(request).replace('&', '&amp;')}</p>` }),
    (request) => ({ body: csv(REPLY_HEADER, `A,T,${sent(request)}`) }),
  ])('keeps any value out of a failure: %#', async (answer) => {
    const { exit, stderr, everything } = await run((await loopback(answer)).url, '${licence}', { licence: SECRET });
    expect([exit, stderr]).toEqual([1, expect.stringContaining('[hidden]')]);
    expect(everything).not.toMatch(TRACE);
  });

  test.each(['idq_raise', 'idq_crash'])("keeps any value out of a script's %s", async (name) => {
    const { exit, stderr, everything } = await run(`/idq/custom/codes/${name}`, '${licence}', { licence: SECRET });
    expect([exit, stderr]).toEqual([1, expect.stringContaining('[hidden]')]);
    expect(everything).not.toMatch(TRACE);
  });

  test.each([
    ['region', 'Scandinavia'],
    ['token', '[hidden]'],
  ])('loads the property %s, when a script gives it back, as %s', async (name, loaded) => {
    const { read } = await run('idq/custom/codes/idq_echo', `\${${name}}`, { [name]: 'Scandinavia' });
    expect(read('out/OUT.csv')).toBe(csv('code', loaded));
  });

  test.each([
    ['${base}', '${apiKey}', /--property apiKey=VALUE/],
    ['${base}/${governApiSecret}', 'x', /goes only into/],
    ['${broken}/codes', 'x', /\$\{broken\} is no http\(s\) address/],
    ['${far}/codes', 'x', /dq\.invalid, which has not been allowed/],
  ])('refuses %s with %s before any call', async (location, fallback, words) => {
    const server = await loopback(() => ({}));
    const properties = { base: server.url, broken: 'ftp://m0ss', far: 'https://dq.invalid' };
    const { exit, stderr } = await run(location, fallback, properties);
    expect([exit, stderr, server.requests]).toEqual([2, expect.stringMatching(words), []]);
    expect(stderr).not.toMatch(TRACE);
  });
});
