import { fail } from '../http/exchange';
import type { Network } from '../http/network';
import type { Call } from './call';
import { assertCanGoOn, type CallResult, GovernClient } from './client';
import type { Endpoint } from './endpoints';
import { endpointsIn, OPEN_API_PATH } from './open-api';

/** A node's own instance, or with none of these keys the environment's. */
export type Connection = Pick<Call, 'url' | 'apiKey' | 'apiSecret' | 'proxy'>;

export interface Named {
  uid: string;
  name: string;
}

/** What the app reads from Govern for its own lists. Each fails with a SluiceError that says why. */
export class GovernReader {
  constructor(
    private readonly network: Network,
    private readonly signal: AbortSignal,
    private readonly connection: Connection = {},
  ) {}

  /** It also serves as the test of a connection. */
  async assetTypes(): Promise<Named[]> {
    return this.#list({
      path: '/api/v2/assets/types',
      transform: { rows: '$[*]', fields: { uid: '$.uid', name: '$.Name' } },
    });
  }

  /** Rules are assets too, so this lists what a `governUid` can be. */
  assets(assetTypeUid: string): Promise<Named[]> {
    const path = `/api/v2/assets/${encodeURIComponent(assetTypeUid)}`;
    return this.#list({ path, transform: { rows: '$.items[*]', fields: { uid: '$.AssetUid', name: '$.Name' } } });
  }

  async endpoints(path = OPEN_API_PATH): Promise<Endpoint[]> {
    return endpointsIn((await this.#get({ path })).reply?.text ?? '');
  }

  async #list(call: Pick<Call, 'path' | 'transform'>): Promise<Named[]> {
    const { rows, isEmpty } = await this.#get(call);
    return isEmpty ? [] : rows.map(([uid = '', name = '']) => ({ uid, name }));
  }

  async #get(call: Pick<Call, 'path' | 'transform'>): Promise<CallResult> {
    const { url, apiKey, apiSecret, proxy } = this.connection;
    const client = new GovernClient({ name: 'Govern', url, apiKey, apiSecret, proxy, ...call }, [], this.network);
    const result = await client.send([], 'A list', this.signal);
    assertCanGoOn(result);
    return result.failure ? fail(`${result.failure}.`, "Check the instance's URL.") : result;
  }
}
