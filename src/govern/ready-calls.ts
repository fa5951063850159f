import type { Call } from './call';
import { RESULT_BODY, RESULTS_PATH } from './catalogue';

export interface ReadyCall {
  label: string;
  help: string;
  /** Where it belongs in a flow. */
  place: 'start' | 'after-target';
  /** The node, but for its wire. Its name is one to start from. */
  node: Call & { kind: 'govern-call' };
}

export const ASSETS_OF_A_TYPE: ReadyCall = {
  label: 'Assets of a type',
  help: 'Fetches every asset of one type, as a list for a foreign key to look values up in.',
  place: 'start',
  node: {
    name: 'GOVERN_ASSETS',
    kind: 'govern-call',
    method: 'GET',
    path: '/api/v2/assets/{assetTypeUid}',
    parameters: [{ in: 'path', name: 'assetTypeUid', value: '' }],
    transform: { rows: '$.items[*]', fields: { AssetUid: '$.AssetUid', Name: '$.Name' } },
  },
};

export const PUBLISH_RESULTS: ReadyCall = {
  label: 'Publish rule results',
  help: 'After the load, sends Govern the passed and failed rows of each rule that has a Govern rule.',
  place: 'after-target',
  node: {
    name: 'PUBLISH',
    kind: 'govern-call',
    method: 'POST',
    path: `/api/v2${RESULTS_PATH}`,
    parameters: [{ in: 'body', name: 'body', value: RESULT_BODY }],
  },
};
