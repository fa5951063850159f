import * as z from 'zod';
import { addedColumns, callParameter, callProxy, callTransform } from '../govern/call';
import { instanceOf, proxyAddressOf } from '../govern/instance';
import { callProblems } from '../govern/problems';
import { choiceField, type Field, field } from './field';
import { defineKind, type NodeOf } from './kind';
import { STEWARD_FIELDS } from './stewardship';

/** One editor, that of `path`, sets the whole call. */
const setBy = 'path';

const textField = (label: string, help: string, names?: Field['names']): Field<string> =>
  field(z.string(), { label, help, names, setBy });

const fields = {
  method: choiceField(
    { GET: 'GET', POST: 'POST', PUT: 'PUT', PATCH: 'PATCH', DELETE: 'DELETE' },
    { label: 'Method', help: 'Any method but GET is a write.', editor: undefined, setBy },
  ),
  path: field(z.string(), {
    label: 'Path',
    help: 'It starts with a slash. `{name}` takes a path parameter, and `${name}` a parameter, a property or a field.',
    editor: 'call',
    required: true,
    placeholder: '/api/v2/assets/types',
    names: 'templates',
  }),
  parameters: field(z.array(callParameter), {
    label: 'Call parameters',
    help: 'Values for the path and the query, and the whole JSON body. Each may hold `${name}`.',
    setBy,
    names: 'templates',
  }),
  url: textField('Govern instance URL', "Overrides the environment's `governUrl`.", 'templates'),
  apiKey: textField('API key', 'The key for `url`.', 'templates'),
  apiSecret: textField('API secret', 'The secret for `url`, as a `${property}`.'),
  proxy: field(callProxy, {
    label: 'Proxy',
    help: 'A proxy on the way to `url`. Its password is a `${property}`.',
    setBy,
  }),
  statusField: textField('Status field', "A new column for the reply's status code."),
  bodyField: textField('Body field', "A new column for the reply's text."),
  contentTypeField: textField('Content type field', "A new column for the reply's content type."),
  transform: field(callTransform, {
    label: 'Transformation',
    help: '`rows` is a JSONPath that makes a row of each match. `fields` gives each new column a JSONPath from that match.',
    setBy,
  }),
  passThrough: field(z.array(z.string()), {
    label: 'Fields to pass through',
    help: 'The incoming columns that go on. Without it, all do.',
    setBy,
    names: 'columns',
  }),
  onError: choiceField(
    { reject: 'Reject the row', keep: 'Keep the row' },
    {
      label: 'When a call fails',
      help: 'A row whose reply is an error goes to the error table, or goes on.',
      section: 'failure',
    },
  ),
  ...STEWARD_FIELDS,
};

export type CallNode = NodeOf<typeof fields>;

export const governCall = defineKind({
  kind: 'govern-call',
  role: 'step',
  group: 'Services',
  label: 'Govern API Call',
  help: "Calls Data360 Govern for each row. With no input it calls once, and after a target it publishes each rule's counts.",
  icon: 'cloud',
  prefix: 'GOVERN',
  dimension: 'Consistency',
  fields,
  summary: ({ method = 'GET', path }) => (path ? `${method} ${path}` : 'Govern API Call'),
  problems: callProblems,
  writes: addedColumns,
  compounds: true,
  needsNoInput: true,
  callsOut: () => true,
  canAddRows: ({ transform }) => Boolean(transform?.rows?.trim()),
  contacts: (node, _, values) => ({
    hosts: [instanceOf(node, values).address, proxyAddressOf(node, values)].flatMap((url) => url?.host ?? []),
  }),
  publisher: async (node, gateway) => (await import('../govern/publish')).publisher(node, gateway),
  apply: async (node, rows, context, setting = {}) =>
    (await import('./call-step')).applyCall(node, rows, context, setting),
});
