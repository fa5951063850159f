import { expect, test } from 'vitest';
import { BUILT_INS } from './index';

const table = (...rows) =>
  rows
    .toSpliced(
      1,
      0,
      rows[0].map(() => '---'),
    )
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
const code = (name) => `\`${name}\``;

function parameterRow({ name, description, choices, default: unset }) {
  const values = choices?.map((value) => code(value) + (value === unset ? ' (default)' : '')).join(' or ');
  return [code(name), 'parameter', values ? `${description} It is ${values}.` : description];
}

function section({ label, name, description, inputColumns, outputColumns, parameters, tags }) {
  const rows = [
    ...inputColumns.map((input) => [
      code(input.name),
      input.isOptional ? 'optional input' : 'input',
      input.description,
    ]),
    ...outputColumns
      .filter((output) => output.name.startsWith('out_'))
      .map((output) => [code(output.name), 'output', output.description]),
    ...parameters.map(parameterRow),
    ...tags.map((tag) => [code(tag.name), `tag, ${tag.category}`, tag.description]),
  ];
  return `## ${label}: ${code(name)}\n\n${description}\n\n${table(['name', 'is', 'meaning'], ...rows)}`;
}

const INTRODUCTION = `# Built-in services

The services of the DQCore workspace. They run inside Sluice and send nothing anywhere.
This page is generated from \`src/services/built-in\`.

Each gives a \`tag_value\`, which says what it found, and a \`tag_category\`:

| category | the output is |
| --- | --- |
| VALID | the input, unchanged |
| CLEANSED | the same value, spelled in the standard way |
| INVALID, MISSING | the service's default value, which is empty unless you set it |

A service never guesses: it adds no digit that a check digit does not confirm, and it rejects a value that has two readings.
Cleansing an output again gives VALID, provided that a date's \`order\` or a number's \`decimal_mark\` describes the output too.
Date formats use [Oracle's letters](conditions.md#formats), two-digit years run from 1950 to 2049, and a time with a zone becomes UTC.

VAT numbers follow the rules of python-stdnum, persons' numbers included. One of the One Stop Shop (\`EU…\`, \`IM…\`) has no
public check digit, and fits a row of any country. Postal codes have the shapes in Google's libaddressinput, with or without
their country's official prefix, as in \`MD-2012\`; Austria, Ireland, Spain and the Cayman Islands are held to the narrower
ranges that they use.`;

test('docs/built-in-services.md says what the services declare; `vitest run -u` rewrites it', async () => {
  const page = [INTRODUCTION, ...BUILT_INS.map(section)].join('\n\n');
  await expect(`${page}\n`).toMatchFileSnapshot('../../../docs/built-in-services.md');
});
