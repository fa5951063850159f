import type { CallResult } from '../../govern/client';
import type { Endpoint } from '../../govern/endpoints';
import type { GovernConnection, GovernReader, ListName, Named } from '../../govern/reading';
import { RESULT_FIELDS } from '../../govern/rule-results';
import { nodeNamed } from '../../run/inspection/analyse';
import type { Evaluation } from '../../run/evaluation/evaluation';
import { firstRow, tryCall } from '../../run/inspection/trials';
import { namesOf } from '../../services/definition';
import { draftOf, jobRunner } from './host';
import { gatewayOfCall } from './gateway';
import type { FlowRef, Supplied } from './requests';

type Fields = Record<string, string>;

/** What the app asks of Govern outside a run. `cancelTest` stops each. */
export interface GovernApi {
  /** The names of the fields that reach a call. */
  callFields(of: FlowRef, node: string): Promise<string[]>;
  firstRow(of: FlowRef, node: string): Promise<Fields>;
  /** A write is really made. */
  tryCall(of: FlowRef, node: string, row: Fields, supplied: Supplied): Promise<CallResult>;
  governList(connection: GovernConnection, list: ListName, supplied: Supplied): Promise<Named[]>;
  /** From the OpenAPI document at that path of the instance. */
  governEndpoints(connection: GovernConnection, path: string, supplied: Supplied): Promise<Endpoint[]>;
}

export function governApi(nextSignal: (purpose: string) => AbortSignal): GovernApi {
  async function onDraft<T>(of: FlowRef, purpose: string, work: (evaluation: Evaluation) => Promise<T>): Promise<T> {
    const signal = nextSignal(purpose);
    return (await jobRunner).job('try', { signal }, async (job) => work(await draftOf(of, job)));
  }
  async function readerOf(connection: GovernConnection, supplied: Supplied): Promise<GovernReader> {
    const signal = nextSignal('test');
    const reading = await import('../../govern/reading');
    return new reading.GovernReader(gatewayOfCall(connection, supplied), signal, connection);
  }
  return {
    callFields: (of, name) =>
      onDraft(of, 'fields', async (evaluation) => {
        const node = nodeNamed(of.flow, name);
        if (evaluation.graph.publishes(node)) return [...RESULT_FIELDS];
        return node.from === undefined ? [] : namesOf((await evaluation.input(node)).rows.columns);
      }),
    firstRow: (of, name) => onDraft(of, 'test', (evaluation) => firstRow(nodeNamed(of.flow, name), evaluation)),
    tryCall: (of, name, row, supplied) =>
      onDraft(of, 'test', async (evaluation) => {
        const node = nodeNamed(of.flow, name);
        return tryCall(node, row, evaluation, gatewayOfCall(node as GovernConnection, supplied));
      }),
    async governList(connection, list, supplied) {
      const reader = await readerOf(connection, supplied);
      return list === 'types'
        ? reader.assetTypes()
        : list === 'owners'
          ? reader.owners()
          : reader.assets(list.assetsOf);
    },
    governEndpoints: async (connection, path, supplied) => (await readerOf(connection, supplied)).endpoints(path),
  };
}
