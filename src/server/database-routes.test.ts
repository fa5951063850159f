import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, test } from 'vitest';
import { ownServer } from '../testing/own-server';
import { PATHS, standIn } from './api';

/** An address on loopback at which nothing listens any more. */
async function deadAddress(): Promise<{ address: string; place: string }> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const place = `127.0.0.1:${(listener.address() as AddressInfo).port}/crm`;
  await once(listener.close(), 'close');
  return { address: `postgres://ann:sesame@${place}`, place };
}

test('a held connection is offered by its name and place, and its stand-in leads there', async () => {
  const { address, place } = await deadAddress();
  const { client } = await ownServer({ properties: { sales: address, token: 'https://ann:pw@example.com/a' } });
  const offer = await client.offer();
  expect(offer.connections).toEqual([{ name: 'sales', place }]);
  const message = await client
    .connect({ sales: standIn('sales') })('sales', 'read')
    .catch(String);
  expect(message).toContain(place);
  expect(JSON.stringify([offer, message])).not.toContain('sesame');
});

test('a connection that is not set, or is no address, is refused with its name', async () => {
  const { client } = await ownServer();
  await expect(client.connect({})('sales', 'read')).rejects.toThrow(/sales.*is not set/);
  await expect(client.connect({ sales: standIn('sales') })('sales', 'read')).rejects.toThrow(/sales.*is not set/);
  await expect(client.connect({ sales: 'sesame' })('sales', 'read')).rejects.toThrow(
    "sales is not a database's address",
  );
});

test('a link that has ended says so, and closing it again does no harm', async () => {
  const { origin, token } = await ownServer();
  const post = (method: string): Promise<Response> =>
    fetch(`${origin}${PATHS.database}/gone/${method}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: '[]\n',
    });
  expect((await (await post('commit')).json()).problem.cause).toBe('The connection to the database has ended.');
  expect((await post('close')).status).toBe(200);
});

test('a server that has stopped is named as the cause', async () => {
  const { client, close } = await ownServer();
  close();
  await expect(client.connect({})('sales', 'read')).rejects.toThrow('cut off');
});
