import { deflateRawSync } from 'node:zlib';
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { frameParts, sheetPath } from '../files/xlsx/parts';
import { commandFolder } from '../testing/command';
import { loopback } from '../testing/gateway';
import { csv, IN, OUT } from '../testing/runs';

const MB = 2 ** 20;
const CAPS = { heapMegabytes: 400, seconds: 240 };
const OPTIONS = { timeout: 300_000 };

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const HEIGHTS = csv('id,h,code', ...times(400, (i) => `${i},${i},k${i}`));

async function run({ steps = [], input = HEIGHTS, flags = [], ...more }) {
  const nodes = [IN, ...steps.map((step, i) => ({ name: `N${i}`, ...step })), OUT];
  const flow = { version: 1, nodes: nodes.map((node, i) => ({ ...node, from: nodes[i - 1]?.name })), ...more };
  const { sluice, read } = commandFolder({ 'flow.json': flow, 'in.csv': input }, CAPS);
  return { read, ...(await sluice('run', 'flow.json', '--out', 'out', '--json', ...flags)) };
}

const where = (text) => ({ steps: [{ kind: 'condition', where: text }] });
const nested = (levels, wrap, core) => times(levels, () => wrap).reduce((inner) => wrap(inner), core);
const wide = (columns) => ({ input: csv(times(columns, (i) => `c${i}`).join(), times(columns, (i) => i).join()) });
const long = (bytes) => ({ input: csv('id,text', `1,${'x'.repeat(bytes)}`) });

/** A workbook, one part of which says that it unpacks to so many bytes. */
async function swollen(path, uncompressedSize) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, zip64: true });
  for (const [name, xml] of frameParts([{ name: 'One', lastCell: 'A1' }]))
    if (name !== path) await zip.add(name, new TextReader(xml));
  const packed = new Uint8ArrayReader(new Uint8Array(deflateRawSync('<a/>')));
  await zip.add(path, packed, { passThrough: true, uncompressedSize, signature: 0, compressionMethod: 8 });
  return { input: await zip.close() };
}

/** A Parquet file whose footer says that its one row group unpacks to more than a gigabyte. */
async function swollenParquet() {
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({
    writer,
    schema: [
      { name: 'root', num_children: 1 },
      { name: 'a', type: 'INT32', repetition_type: 'REQUIRED' },
    ],
  });
  await parquet.write({ columnData: [{ name: 'a', data: [1] }] });
  parquet.row_groups[0].total_byte_size = BigInt(1025 * MB);
  await parquet.finish();
  return { input: new Uint8Array(writer.getBuffer()) };
}

describe('past a limit', OPTIONS, () => {
  test.each([
    ['a flow file', () => ({ name: 'x'.repeat(50e6) }), /50 MB/],
    ['nodes', () => ({ steps: times(1999, () => ({ kind: 'not-null', columns: ['id'] })) }), /2,000 nodes/],
    ["a correction's name", () => ({ steps: [{ kind: 'correction', name: 'é'.repeat(101) }] }), /200 bytes/],
    ["a condition's length", () => where(`h = '${'x'.repeat(100_000)}'`), /100,000 characters/],
    ['brackets', () => where(nested(40_000, (inner) => `(${inner})`, 'h > 1')), /30 levels/],
    ['nesting without brackets', () => where(`${'NOT '.repeat(900)}h > 1`), /30 levels/],
    ["a condition's parts", () => where(times(400, (i) => `h = ${i}`).join(' OR ')), /1,000 columns, operators/],
    ['a pattern', () => ({ steps: [{ kind: 'pattern', column: 'h', pattern: 'x'.repeat(10_001) }] }), /10,000/],
    ['columns', () => wide(16_385), /16,384 columns/],
    ['a million columns', () => wide(1e6), /16,384 columns/],
    ['keys in JSON', () => ({ input: `[${times(100_000, (i) => `{"k${i}":1}`).join()}]` }), /16,384 columns/],
    ['a record', () => long(32 * MB), /32 MB/],
    ['a record in JSON', () => ({ input: `[{"a":"${'x'.repeat(200 * MB)}"}]` }), /32 MB/],
    ['nesting in JSON', () => ({ input: `[{"a":${'['.repeat(40 * MB)}` }), /1,000 levels/],
    ['nesting in JSON Lines', () => ({ input: `{"a":1}\n{"a":${'['.repeat(30 * MB)}\n` }), /1,000 levels/],
    ['a sheet, unpacked', () => swollen(`xl/${sheetPath(0)}`, 4097 * MB), /4,096 MB/],
    ["a workbook's other parts", () => swollen('xl/workbook.xml', 1025 * MB), /1,024 MB/],
    ['a Parquet row group, unpacked', swollenParquet, /1,024 MB/],
    ['a cell for a workbook', () => ({ ...long(32_768), flags: ['--format', 'xlsx'] }), /32,767/],
  ])('%s', async (_, make, message) => {
    expect(await run(await make())).toMatchObject({ exit: 2, stderr: expect.stringMatching(message) });
  });

  test('a failing row of 16,384 columns', async () => {
    const input = `${wide(16_384).input}${times(16_384, (i) => i || '').join()}\n`;
    const ended = await run({ input, steps: [{ kind: 'not-null', columns: ['c0'] }] });
    expect(ended).toMatchObject({ exit: 1, stderr: expect.stringMatching(/too many columns .* Split/s) });
  });

  test('a reply', async () => {
    const { url } = await loopback(() => ({ body: new Uint8Array(256e6 + 1) }));
    const flags = [`governUrl=${url}`, 'governApiKey=key', 'governApiSecret=secret'].flatMap((one) => [
      '--property',
      one,
    ]);
    const steps = [{ kind: 'govern-call', method: 'GET', path: '/api/v2/assets' }];
    const ended = await run({ steps, flags, input: csv('id', '1') });
    expect(ended).toMatchObject({ exit: 1, stderr: expect.stringMatching(/256 MB/) });
  });
});

test('a Parquet page whose header lacks its sizes is refused, where it once hung the reader', OPTIONS, async () => {
  const mutant = [
    'UEFSMRUGFSIVJlwVBhUAFQYVABUEFQAAAAMHDzgBAAAAMQEAAAAyAQAAADMVBhUiFSZcFQYVAhUGFVsAFQQVAAAAAwUPOAQAAABab8OrAwAA',
    'AGEKYhV/GTxIBHJvb3QVBAAVDCUCGAJpZCUAABUMJQIYBG5hbWUlAAAWBhkcGSwmCBwVDBkVABkYAmlkFQIWBhZMFlAmCDw2ACgBMxgBMQAZ',
    'HBUGFQAVAgAAACZYHBUMGRUAGRgEbmFtZRUCFgYWTBZQJlg8NgIoA2EKYhgEWm/DqwAZHBUGFQAVAgAAABaYARYGNqABACgJaHlwYXJxdWV0',
    'GSwcAAAcAAAApwAAAFBBUjE=',
  ];
  const ended = await run({ input: Buffer.from(mutant.join(''), 'base64') });
  expect(ended).toMatchObject({ exit: 2, stderr: expect.stringMatching(/damaged/) });
});

describe('within the limits', OPTIONS, () => {
  const allBut = (i) => `code <> 'k${i % 300}'`;
  test.each([
    ['2,000 nodes', () => ({ steps: times(1998, (i) => ({ kind: 'condition', where: allBut(i) })) }), 100],
    ['filters in a row', () => ({ steps: times(300, (i) => ({ kind: 'filter', where: allBut(i) })) }), 100],
    ['functions in functions', () => where(`${nested(29, (inner) => `ABS(${inner})`, 'h')} < 7`), 7],
    ['choices in choices', () => where(`${nested(28, (inner) => `CASE WHEN h >= 0 THEN ${inner} END`, 'h')} < 7`), 7],
    ['choices on choices', () => where(nested(14, (inner) => `CASE WHEN ${inner} THEN 1 ELSE 0 END = 1`, 'h < 7')), 7],
    ['stand-ins for NULL', () => where(`${nested(29, (inner) => `NVL(${inner}, id)`, 'h')} < 7`), 7],
    ['products', () => where(`h${' * 1'.repeat(29)} < 7`), 7],
    ['AND in OR', () => where(nested(14, (inner) => `h < 0 OR id >= 0 AND (${inner})`, 'h < 7')), 7],
    ['1,000 parts', () => where(times(333, (i) => `h = ${i}`).join(' OR ')), 333],
    ['a list of 100,000 characters', () => where(`h IN (${times(18_000, (i) => i + 393).join()})`), 7],
    ['16,384 columns', () => wide(16_384), 1],
    ['a record of 32 MB', () => long(32 * MB - 4), 1],
  ])('%s', async (_, make, passed) => {
    const { stdout, ...ended } = await run(make());
    expect(ended).toMatchObject({ exit: 0, stderr: '' });
    expect(JSON.parse(stdout).targets.OUT.passed).toBe(passed);
  });

  test('a wide error table keeps its formulas text', async () => {
    const input = `${wide(2000).input}${times(2000, (i) => (i === 0 ? '' : `=${i}`)).join()}\n`;
    const { read, exit } = await run({ input, steps: [{ kind: 'not-null', columns: ['c0'] }] });
    expect(exit).toBe(0);
    expect(read('out/OUT.csv')).toBe(wide(2000).input);
    expect(read('out/E$_OUT.csv')).toMatch(/,,'=1,'=2,.*,'=1999,Untitled\.OUT,N0,/);
  });

  test('derived columns, each from the last', async () => {
    const { read, exit } = await run({
      steps: times(300, () => ({ kind: 'derive', column: 'code', value: "code || 'x'" })),
    });
    expect(exit).toBe(0);
    expect(read('out/OUT.csv')).toMatch(/^399,399,k399x{300}$/m);
  });
});
