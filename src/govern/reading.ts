import { fail } from '../http/exchange';
import { cellOf, isRecord, jsonIn } from '../http/json';
import type { Network } from '../http/network';
import type { Call } from './call';
import { assertCanGoOn, type CallResult, GovernClient } from './client';
import type { Endpoint } from './endpoints';
import { endpointsIn, OPEN_API_PATH } from './open-api';

/** A node's own instance, or with none of these keys the environment's. */
export type GovernConnection = Pick<Call, 'url' | 'apiKey' | 'apiSecret' | 'proxy'>;

export interface Named {
  uid: string;
  name: string;
}

export type ListName = 'types' | 'owners' | { assetsOf: string };

/** What the app reads from Govern for its own lists. Each fails with a SluiceError that says why. */
export class GovernReader {
  constructor(
    private readonly network: Network,
    private readonly signal: AbortSignal,
    private readonly connection: GovernConnection = {},
  ) {}

  /** It also serves as the test of a connection. */
  assetTypes(): Promise<Named[]> {
    return this.#list('/assets/types', ['Name']);
  }

  /** Rules are assets too, so this lists what a `governUid` can be. */
  assets(assetTypeUid: string): Promise<Named[]> {
    return this.#list(`/assets/${encodeURIComponent(assetTypeUid)}`, ['Name']);
  }

  /** The groups and the users, whose uids `_ownedBy` takes. */
  async owners(): Promise<Named[]> {
    return [
      ...(await this.#list('/membership/groups', ['Name'])),
      ...(await this.#list('/membership/users', ['FirstName', 'LastName'])),
    ];
  }

  async endpoints(path = OPEN_API_PATH): Promise<Endpoint[]> {
    return endpointsIn((await this.#get({ path })).reply?.text ?? '');
  }

  async #list(path: string, nameKeys: string[]): Promise<Named[]> {
    const json = jsonIn((await this.#get({ path: `/api/v2${path}` })).reply?.text ?? '');
    const items = isRecord(json) ? (json.items ?? json.Items) : json;
    const refuse = (): never =>
      fail(`GET /api/v2${path} did not answer with a list of Govern's.`, "Check the instance's URL.");
    return (Array.isArray(items) ? items : refuse()).map((item: unknown) => {
      const fields = isRecord(item) ? item : {};
      const uid = cellOf(fields.AssetUid ?? fields.uid ?? fields.Uid) || refuse();
      return {
        uid,
        name: nameKeys
          .map((key) => cellOf(fields[key]))
          .join(' ')
          .trim(),
      };
    });
  }

  async #get(call: Pick<Call, 'path'>): Promise<CallResult> {
    const { url, apiKey, apiSecret, proxy } = this.connection;
    const client = new GovernClient({ name: 'Govern', url, apiKey, apiSecret, proxy, ...call }, [], this.network);
    const result = await client.send([], 'A list', this.signal);
    assertCanGoOn(result);
    return result.failure ? fail(`${result.failure}.`, "Check the instance's URL.") : result;
  }
}
