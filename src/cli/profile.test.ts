import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { afterEach, expect, test, vi } from 'vitest';
import { frameParts, sheetPath } from '../files/xlsx/parts';
import { commandFolder } from '../testing/command';
import { csv } from '../testing/runs';

const SHOP = {
  'data/regions.csv': csv('id,name', '1,North', '2,South', '3,East', '10,West'),
  'data/shops.csv': csv('id,region_id,staff', '1,1,2', '2,1,3', '3,2,1', '4,2,2', '5,9,1', '6,1,3'),
};

interface Metric {
  name: string;
  metric_values: Record<string, string | string[]>[];
}

const valuesOf = (json: string, name: string) =>
  Object.values(JSON.parse(json) as Record<string, Metric[]>)
    .flat()
    .find((metric) => metric.name === name)?.metric_values;

/** Each sheet has one column. */
async function workbookOf(sheets: Record<string, string[]>) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  const parts = frameParts(Object.keys(sheets).map((name) => ({ name, lastCell: 'A1' })));
  for (const [i, cells] of Object.values(sheets).entries()) {
    const rows = cells.map((cell) => `<row><c t="inlineStr"><is><t>${cell}</t></is></c></row>`);
    parts.push([`xl/${sheetPath(i)}`, `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`]);
  }
  for (const [path, xml] of parts) await zip.add(path, new TextReader(xml));
  return zip.close();
}

afterEach(() => vi.unstubAllEnvs());

test("as WhereScape's script, it prints the JSON of the selection and nothing else", async () => {
  const folder = commandFolder({ ...SHOP, 'data/empty.csv': '' });
  const schema = join(folder.path, 'data');
  vi.stubEnv('WSL_SRCCFG_folder', schema);
  vi.stubEnv('WSL_WRKFL_Table', '');
  const all = await folder.sluice('profile', '--wherescape');
  expect(valuesOf(all.stdout, 'Rowcount')).toEqual([
    { schema, table: 'regions', value: '4' },
    { schema, table: 'shops', value: '6' },
  ]);
  expect(valuesOf(all.stdout, 'Top 10 unused PKs')).toMatchObject([
    { fk_column: 'region_id', pk_table: 'regions', key: ['3', '10'] },
  ]);
  expect(all.stderr).toContain('empty.csv is left out');

  vi.stubEnv('WSL_WRKFL_Table', 'Shops');
  vi.stubEnv('WSL_WRKFL_Column', 'staff');
  const one = await folder.sluice('profile', '--wherescape');
  expect(valuesOf(one.stdout, 'Null count')).toEqual([{ schema, table: 'shops', column: 'staff', value: '0' }]);

  vi.stubEnv('WSL_WRKFL_Table', 'towns');
  expect(await folder.sluice('profile', '--wherescape')).toMatchObject({ exit: 2, stdout: '' });
}, 60_000);

test('a selected table keeps the relationships that it has in the whole folder, whatever else is there', async () => {
  const folder = commandFolder({
    ...SHOP,
    'data/sales.csv': csv('shop_id,total', '1,5', '1,6', '2,7', '2,7'),
    'data/large.csv': csv('n', ...Array.from({ length: 99 }, (_, i) => `x${i}`)),
    'data/empty.csv': '',
  });
  vi.stubEnv('WSL_SRCCFG_folder', join(folder.path, 'data'));
  const selecting = (table: string, column = '', limit = '50') => {
    vi.stubEnv('WSL_WRKFL_Table', table);
    vi.stubEnv('WSL_WRKFL_Column', column);
    return folder.sluice('profile', '--wherescape', '--max-cells', limit);
  };
  const links = ({ stdout }: { stdout: string }) => valuesOf(stdout, 'In use %');
  const all = links(await selecting('', '', '99')) ?? [];
  expect(all).toMatchObject([
    { fk_table: 'sales', pk_table: 'shops' },
    { fk_table: 'shops', pk_table: 'regions' },
  ]);
  const shops = await selecting('shops');
  expect([links(shops), valuesOf(shops.stdout, 'Rowcount')]).toMatchObject([all, [{ table: 'shops' }]]);
  expect(shops.stderr).toContain('large.csv is left out');
  expect(links(await selecting('regions'))).toEqual([all[1]]);
  expect(links(await selecting('shops', 'ID'))).toEqual([all[0]]);
  expect(await selecting('large')).toMatchObject({ exit: 2, stdout: '' });
}, 60_000);

test("each sheet of a workbook is a table, and a data set's CSV goes before its workbook", async () => {
  const folder = commandFolder(SHOP);
  const book = await workbookOf({ North: ['a', '1'], Notes: [], South: ['a', '1', '2'] });
  for (const name of ['shops.xlsx', 'sales.xlsx']) writeFileSync(join(folder.path, 'data', name), book);
  expect((await folder.sluice('profile', 'data', '--out', 'out')).exit).toBe(0);
  const tables = valuesOf(folder.read('out/profile.json'), 'Rowcount')?.map(({ table, value }) => [table, value]);
  expect(tables).toEqual([
    ['regions', '4'],
    ['sales.North', '1'],
    ['sales.South', '2'],
    ['shops', '6'],
  ]);
}, 60_000);

test.each([
  [['--max-cells', '17'], /more cells than the limit of 17.*--max-cells/],
  [['--relationship', 'shops.regon_id=regions.id'], /Did you mean shops\.region_id/],
])(
  '%j is refused',
  async (more, message) => {
    const { exit, stderr } = await commandFolder(SHOP).sluice('profile', 'data', '--out', 'out', ...more);
    expect([exit, stderr]).toEqual([2, expect.stringMatching(message)]);
  },
  60_000,
);

test('the suggested flow runs, with the foreign key between its files', async () => {
  const folder = commandFolder(SHOP);
  folder.write({ 'flow.json': (await folder.sluice('suggest', 'data/shops.csv', 'data/regions.csv')).stdout });
  expect((await folder.sluice('run', 'flow.json', '--out', 'out')).exit).toBe(0);
  const { targets } = JSON.parse(folder.read('out/summary.json'));
  expect([targets.SHOPS.violations, targets.REGIONS.passed]).toEqual([{ FK_REGION_ID: 1 }, 4]);
}, 60_000);
