import { expect, test } from 'vitest';
import * as z from 'zod';
import { CONSTRAINT_FIELDS } from './constraint';
import { KINDS } from './registry';

function shapeOf(json) {
  if (json.enum) return json.enum.map((value) => `\`${value}\``).join(', ');
  if (json.anyOf) return [...new Set(json.anyOf.map(shapeOf))].join(' or ');
  if (json.type === 'array') return `list of ${shapeOf(json.items)}`;
  if (json.properties)
    return `{ ${Object.keys(json.properties)
      .map((key) => `\`${key}\``)
      .join(', ')} }`;
  if (json.type === 'object')
    return `names, each with a ${json.additionalProperties?.type === 'array' ? 'list of ' : ''}text`;
  return [json.type]
    .flat()
    .map((type) => ({ string: 'text', boolean: 'true or false', integer: 'number' })[type] ?? type)
    .join(' or ');
}

function table(fields) {
  const rows = fields.map(([key, field]) => {
    const unset = field.required ? 'required' : field.default === undefined ? '' : `\`${field.default}\``;
    return `| \`${key}\` | ${shapeOf(z.toJSONSchema(field.schema))} | ${unset} | ${field.help} |`;
  });
  return ['| key | value | default | meaning |', '| --- | --- | --- | --- |', ...rows].join('\n');
}

function section({ label, kind, help, role, fields }) {
  const own = Object.entries(fields).filter(([key]) => role !== 'constraint' || !(key in CONSTRAINT_FIELDS));
  return `## ${label}: \`${kind}\`\n\n${help}\n\n${table(own)}`;
}

test('docs/nodes.md says what the kinds declare; `vitest run -u` rewrites it', async () => {
  const constraints = KINDS.filter(({ role }) => role === 'constraint').map(({ kind }) => `\`${kind}\``);
  const page = [
    '# Nodes',
    'Every kind of node, with its keys in the flow file. [Flows](flows.md) says how they work together.\nThis page is generated from `src/nodes`.',
    `## Keys of every constraint\n\nThe constraints are ${constraints.join(', ')}.\n\n${table(Object.entries(CONSTRAINT_FIELDS))}`,
    ...KINDS.map(section),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/nodes.md');
});
