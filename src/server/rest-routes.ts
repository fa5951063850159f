import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { BUILT_INS } from '../services/built-in';
import { type NamedEntry, serviceDefinition } from '../services/definition';
import { deletion, success } from './envelope';
import { assertToken } from './guards';
import type { Parts } from './parts';
import { HttpRefusal, jsonBody } from './refusal';
import { callHosted, functionsOf, tryLocation } from './trial';

const trialBody = z.object({ location: serviceDefinition.shape.location, input: z.string().optional() });
const signIn = z.object({ password: z.unknown() });

const plain = (entries: NamedEntry[]): NamedEntry[] => entries.map(({ name, description }) => ({ name, description }));

const DQ_CORE = BUILT_INS.map(({ name, description, inputColumns, outputColumns, parameters, tags }) => ({
  id: name,
  name,
  description,
  location: null,
  inputColumns: plain(inputColumns),
  outputColumns: plain(outputColumns),
  parameters: plain(parameters),
  tags: plain(tags),
  workspace: 'DQCore',
  version: 1,
}));

/** The password is the server's token, so this tells the caller nothing new. It is here for clients that sign in first. */
export async function auth(context: Context, token: string): Promise<Response> {
  const isForm = context.req.header('content-type')?.includes('form');
  const { password } = isForm ? await context.req.parseBody() : await jsonBody(context, signIn);
  assertToken(password, token);
  return context.json({ access_token: token, refresh_token: token, id_token: token, scope: 'sluice' });
}

const HOW_TO_SEND =
  "Send the script's text as the body (curl --data-binary @FILE), or as the one file of a multipart form (curl -F file=@FILE).";

async function scriptIn({ req }: Context): Promise<string> {
  const type = req.header('content-type')?.toLowerCase() ?? '';
  if (type.startsWith('multipart/')) {
    const form = await req.formData().catch(() => new FormData());
    const [file, ...others] = [...form.values()].filter((part) => typeof part !== 'string');
    if (file && others.length === 0) return file.text();
    throw new HttpRefusal(400, 'The form does not hold exactly one file.', HOW_TO_SEND);
  }
  const source = await req.text();
  // curl gives every body this type, but only its -d and --data-urlencode take the line breaks out.
  if (type.includes('x-www-form-urlencoded') && !source.includes('\n'))
    throw new HttpRefusal(400, 'The script came as a form field, with no line breaks.', HOW_TO_SEND);
  return source;
}

/** ibi Data Quality's REST API for scripts and services, below /api/v1. */
export function restRoutes(parts: Parts): Hono {
  const { registry } = parts;
  return new Hono()
    .get('/custom/catalog', (context) => {
      const { scripts } = registry.listing();
      const locations = scripts.flatMap(({ module, functions }) =>
        functions.map((name) => `/idq/custom/${module}/${name}`),
      );
      return context.json(success('list', locations));
    })
    .post('/custom/module/:name', async (context) => {
      const script = { module: context.req.param('name'), source: await scriptIn(context) };
      if (!/^\w{1,100}$/.test(script.module))
        throw new HttpRefusal(
          400,
          "A script's name is up to 100 letters, digits and _.",
          'Leave out .py and any other sign.',
        );
      const functions = await functionsOf(script, parts, context.req.raw.signal);
      if (functions.length === 0)
        throw new HttpRefusal(400, `${script.module} has no function that starts with idq_.`, HOW_TO_SEND);
      registry.putScript({ ...script, functions });
      return context.json(success('text', script.module));
    })
    .delete('/custom/module/:name', (context) => {
      registry.deleteScript(context.req.param('name'));
      return context.json(deletion(context.req.param('name')));
    })
    .post('/service/test', async (context) => {
      const { location, input: inBody } = await jsonBody(context, trialBody);
      const { input: row = inBody, ...parameters } = context.req.query();
      if (row === undefined) throw new HttpRefusal(400, 'The test has no row.', 'Add ?input=ROW, as a line of CSV.');
      const response = await tryLocation({ location, row, parameters }, parts, context.req.raw.signal);
      return context.json(success('test', { url: location, payload: row, response }));
    })
    .post('/service', async (context) =>
      context.json(success('service', registry.addService(await jsonBody(context, serviceDefinition)))),
    )
    .get('/service', (context) => {
      const { name, workspace } = context.req.query();
      const services = [...registry.listing().services, ...DQ_CORE].filter(
        (each) => !workspace || each.workspace === workspace,
      );
      if (name === undefined) return context.json(success('list', services));
      const service = services.find((each) => each.name === name);
      if (service) return context.json(success('service', service));
      throw new HttpRefusal(404, `There is no service ${name}.`, 'Leave out the name to list those of the workspace.');
    })
    .delete('/service/:id', (context) => {
      registry.deleteService(context.req.param('id'));
      return context.json(deletion(1));
    });
}

/** Each hosted function as a DQ service, below /idq. Its answer is its own text, with no envelope. */
export const hostedRoutes = (parts: Parts): Hono =>
  new Hono().post('/custom/:module/:function', async (context) => {
    const { req } = context;
    const answer = await callHosted(
      req.param(),
      { text: await req.text(), parameters: req.query() },
      parts,
      req.raw.signal,
    );
    const type = req.header('content-type')?.includes('json') ? 'application/json' : 'text/csv';
    return context.body(answer, 200, { 'content-type': `${type}; charset=utf-8` });
  });
