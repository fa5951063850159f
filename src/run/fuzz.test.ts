import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { TextReader, TextWriter, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { SluiceError } from '../errors/sluice-error';
import { FUNCTION_DOCS } from '../expression/functions';
import { loadFile, previewFile } from '../files/read';
import { writeTable } from '../files/write';
import { parseFlow } from '../flow/flow-file';
import { contentsOf, tableOf } from '../testing/files';
import { testHost } from '../testing/host';
import { editLists, mutated, mutatedJson, pick } from '../testing/mutation';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';
import { analyse } from './inspection/analyse';

const host = await testHost();
const { run, jobRunner, filesOf } = await flowHost();

/** Tries each mutant. Any ending but a result or a SluiceError is a find. */
async function fuzz<T>(
  count: number,
  mutant: (edits, turn: number) => T,
  attempt: (input: Awaited<T>) => Promise<unknown>,
) {
  const finds = [];
  let results = 0;
  for (const [turn, edits] of editLists(count).entries()) {
    const input = await mutant(edits, turn);
    try {
      await attempt(input);
      results++;
    } catch (error) {
      if (!(error instanceof SluiceError)) finds.push({ turn, error: String(error).slice(0, 300), input });
    }
  }
  expect(finds).toEqual([]);
  // Mutants that are all refused at the door would show nothing.
  expect(results).toBeGreaterThan(count / 50);
}

const PEOPLE = csv(
  'id,name,height,born,size,zip,team,deleted',
  '1,Zoë,170.5,25/03/1980,Small,12345,a,',
  '1,"O\'Neil, A",1750,31/01/2000,M,1,b,',
  '7,,n/a,never,,,,',
  '-9e99,%_\\,0,01/01/0001,42,00000,a,x',
);

test('flows', async () => {
  const valid = JSON.parse(readFileSync('src/flow/fixtures/version-1.flow.json', 'utf8'));
  Object.assign(valid.nodes[0], { file: 'teams.csv', read: {} });
  Object.assign(valid.nodes[1], { file: 'in.csv' });
  Object.assign(valid.nodes[1].read, { delimiter: ',', encoding: 'utf-8', headerRow: 1, decimalMark: '.' });
  const texts = [
    '',
    ' ',
    '\0',
    '\uD800',
    "'",
    '"',
    '\\',
    '(',
    '${',
    '${id}',
    '$..',
    '__proto__',
    'constructor',
    'toString',
  ];
  const spare = [
    ...texts,
    'x'.repeat(300),
    'date:',
    '1e999',
    '-5%',
    null,
    true,
    false,
    0,
    -1,
    0.5,
    1e21,
    [],
    [[]],
    [''],
    {},
  ];
  const teams = csv('code', 'a');
  await fuzz(
    60,
    (edits) => mutatedJson(valid, edits, spare),
    async (text) => {
      const flow = parseFlow(text, 'flow.json');
      const files = filesOf({ 'in.csv': PEOPLE, 'teams.csv': teams });
      const source = ({ file }) => files.source({ file: file === 'teams.csv' ? file : 'in.csv' });
      await jobRunner.job('analyse', {}, (job) => analyse(flow, { ...files, source }, job));
    },
  );
});

const EXPRESSIONS = [
  "height BETWEEN 1 AND 200 OR NOT ( name LIKE 'Z%' ESCAPE '!' )",
  "CASE WHEN size IN ( 'S' , 42 ) THEN height * 2 ELSE - id / 3 END > 1.5",
  "born >= DATE '1990-01-01' - 2 AND ADD_MONTHS ( born , 1 ) < SYSDATE",
  "SUBSTR ( name , 1 , 2 ) || LPAD ( zip , 6 , '0' ) <> REGEXP_REPLACE ( name , '(o)' , '\\1' )",
  "TO_CHAR ( born , 'DD-Mon-YYYY' ) = DECODE ( id , 1 , 'a' , TO_CHAR ( height , '999.9' ) )",
  'ROUND ( CAST ( zip AS NUMBER ) , 2 ) IS DISTINCT FROM NVL ( TO_NUMBER ( height ) , MOD ( id , 2 ) )',
  "EXTRACT ( YEAR FROM TO_DATE ( born , 'DD/MM/YYYY' ) ) = INSTR ( TRIM ( name ) , 'o' , 1 , 2 )",
  'COUNT ( DISTINCT id ) >= AVG ( height ) AND MAX ( born ) < SYSDATE',
];
const WORDS =
  `NULL TRUE * ( ) , ' " '' '[' '\\' '\0' '\uD800' 0 -1 0.5 1e400 1e-400 99999999999999999999 2147483648 born name zip
  height SYSDATE :: % || = IS AND NOT IN INTERVAL DAY SELECT . -- /*`.split(/\s+/);

test('conditions', async () => {
  const names = FUNCTION_DOCS.map(({ name }) => name);
  await fuzz(
    150,
    (edits, turn) => {
      const words = pick(EXPRESSIONS, turn).split(' ');
      const [[, name, count]] = edits;
      const operands = WORDS.filter((word) => /^('.*'|[-\d.e]*\d|[a-z]+|NULL|TRUE|SYSDATE)$/.test(word));
      const values = edits
        .flat()
        .slice(0, 1 + (count % 4))
        .map((at) => pick(operands, at));
      // A mutant with a wrong grammar never gets as far as the functions.
      if (turn % 3 === 0) return `${pick(names, name)}(${values.join(', ')})`;
      return mutated(words, edits.slice(0, 1 + (turn % 2)), WORDS).join(' ');
    },
    (text) => {
      const asCondition = { kind: /COUNT|AVG|MAX/.test(text) ? 'table-check' : 'condition', where: text };
      const node = /^\w+\(/.test(text) ? { kind: 'derive', column: 'made', value: text } : asCondition;
      return run(flowOf(IN, { name: 'TRIED', ...node }, OUT), PEOPLE);
    },
  );
});

async function written(format) {
  const table = tableOf(
    ['id', 'name'],
    [
      ['1', 'Zoë'],
      ['2', null],
      ['3', 'a\nb'],
    ],
  );
  const file = await writeTable(table, `valid.${format}`, { format }, host);
  return file.read(0, file.size);
}

async function read(name, bytes) {
  const file = await host.file(name, Uint8Array.from(bytes));
  const ends = await Promise.allSettled([previewFile(file, {}, host), contentsOf(loadFile(file, {}, host), host)]);
  const errors = ends.flatMap(({ reason }) => reason ?? []);
  if (errors.length > 0) throw errors.find((error) => !(error instanceof SluiceError)) ?? errors[0];
}

const BYTES = [...Buffer.from('\0\x01\t\n\r ",;[]{}:\\-09e'), 0x1a, 0x7f, 0x80, 0xc3, 0xed, 0xfe, 0xff];
const RECORD = '{"id":1.50,"name":"Zo\\u00eb","tags":[1,{"a":null}],"at":{"x":true}}';

test.each([
  ['in.csv', async () => Buffer.from(`sep=,\r\nTitle\n${PEOPLE}`)],
  ['utf-16.txt', async () => Buffer.from(`\uFEFF${PEOPLE}`, 'utf16le')],
  ['in.csv.gz', async () => gzipSync(PEOPLE)],
  ['in.json', async () => Buffer.from(`{"items":[${RECORD},\n${RECORD}]}`)],
  ['in.jsonl', async () => Buffer.from(csv(RECORD, RECORD, RECORD))],
  ['in.parquet', () => written('parquet')],
  ['in.xlsx', () => written('xlsx')],
])('the bytes of %s', async (name, make) => {
  const valid = [...(await make())];
  // The first is left whole, since a checksum may refuse all the others.
  await fuzz(
    40,
    (edits, turn) => Buffer.from(turn % 40 === 0 ? valid : mutated(valid, edits, BYTES)).toString('base64'),
    (base64) => read(name, Buffer.from(base64, 'base64')),
  );
});

test('the XML in a workbook', async () => {
  const entries = await new ZipReader(new Uint8ArrayReader(await written('xlsx'))).getEntries();
  const parts = await Promise.all(
    entries.map(async (entry) => [entry.filename, await entry.getData(new TextWriter())]),
  );
  const spare = [
    '',
    '<',
    '"',
    '0',
    '-1',
    '1e99',
    '99999999',
    'XFD1048576',
    'ZZZZZZZ9',
    's',
    'd',
    'b',
    'v',
    '&#1114112;',
    '_xD800_',
  ];
  await fuzz(
    40,
    (edits, turn) => {
      const [path, xml] = pick(
        [...parts, ...parts.flatMap(() => parts.filter(([name]) => name.includes('sheet1')))],
        turn,
      );
      return [path, mutated(xml.split(/\b/), edits, spare).join('')];
    },
    async (mutant) => {
      const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
      for (const [path, xml] of new Map([...parts, mutant])) await zip.add(path, new TextReader(xml));
      await read('in.xlsx', await zip.close());
    },
  );
});
