import type { Method } from './call';
import type { Endpoint } from './endpoints';

const QUERY_HELP: Record<string, string> = {
  _ownedBy: 'Only assets with this owner: the uid of a user or a group.',
  _filter: "A condition such as city eq 'Bern', with eq, ne, gt, ge, lt, le, ct, and, or.",
  _simpleFilter: 'Text to look for.',
  _includeFields: 'The fields to give.',
  _order: 'The field to sort by.',
  _owningAssetUid: "The rule's uid.",
  triggersWorkflow: 'Whether the change starts workflows: true or false.',
};

function endpoint(method: Method, path: string, summary: string, query: string[] = [], body?: string): Endpoint {
  const parameters = query.map((name) => ({
    name,
    description: QUERY_HELP[name],
    isRequired: name === '_owningAssetUid',
  }));
  return { method, path: `/api/v2${path}`, summary, query: parameters, body };
}

export const RESULTS_PATH = '/metrics/quality/results';
export const RESULT_BODY = `[{
  "OwningAssetUid": "\${ruleUid}",
  "PassCount": \${passed},
  "FailCount": \${failed},
  "EffectiveDate": "\${effectiveDate}",
  "RunDate": "\${runDate}"
}]`;

const CHANGED_RESULT = '[{ "Uid": "", "PassCount": 0, "FailCount": 0 }]';
const ASSETS = '/assets/{assetTypeUid}';
const NEW_ASSET = '[{ "Fields": { "Name": "" } }]';
const ASSET_QUERY = ['_ownedBy', '_filter', '_simpleFilter', '_assetUid', '_includeFields', '_order'];

const DOCUMENTED = [
  endpoint('GET', '/assets/types', 'List the asset types', ['Class', 'assetTypeUid']),
  endpoint('GET', ASSETS, 'List the assets of a type', ASSET_QUERY),
  endpoint(
    'POST',
    '/relationships/{intersectTypeUid}',
    'Add relationships',
    [],
    '[{ "SubjectAssetUid": "", "ObjectAssetUid": "", "Fields": {} }]',
  ),
  endpoint('GET', '/responsibilities/types', 'List the responsibility types (roles)'),
  endpoint('POST', RESULTS_PATH, 'Add rule results', [], RESULT_BODY),
  endpoint('PUT', RESULTS_PATH, 'Change rule results', [], CHANGED_RESULT),
];

const UNCONFIRMED = [
  endpoint('POST', ASSETS, 'Add up to 250 assets', ['triggersWorkflow'], NEW_ASSET),
  endpoint('PUT', ASSETS, 'Change up to 250 assets', ['triggersWorkflow'], '[{ "Uid": "", "Fields": { "Name": "" } }]'),
  endpoint('DELETE', ASSETS, 'Delete up to 250 assets', ['triggersWorkflow'], '[{ "Uid": "" }]'),
  endpoint('POST', '/assets/batch/{assetTypeUid}', 'Add assets in a batch, and wait for its end', [], NEW_ASSET),
  endpoint('GET', '/assets/executions/{executionUid}/status', 'See how far a batch has come'),
  endpoint('GET', '/relationships', 'List relationships', [
    'RelationshipTypeUid',
    'PredicateUid',
    'SubjectUid',
    'ObjectUid',
  ]),
  endpoint('GET', '/relationships/types', 'List the relationship types', ['PredicateUid', 'AssetTypeUid']),
  endpoint('GET', '/relationships/predicates', 'List the predicates', ['PredicateUid']),
  endpoint('GET', '/responsibilities/types/{assetTypeUid}', "List an asset type's responsibility types (roles)"),
  endpoint('GET', '/responsibilities/assignments', 'List who is responsible for what', [
    '_assetUid',
    '_assetTypeUid',
    '_responsibilityTypeUid',
  ]),
  endpoint('GET', '/fields', 'List the fields of an asset or relationship type', [
    'AssetTypeUid',
    'RelationshipTypeUid',
    'Name',
    'Type',
  ]),
  endpoint('GET', '/membership/users', 'List the users'),
  endpoint('GET', '/membership/groups', 'List the groups'),
  endpoint('GET', '/tags', 'List the tags', ['uid', '_tag']),
  endpoint('POST', '/tags', 'Add a tag', [], '{ "Value": "" }'),
  endpoint('GET', RESULTS_PATH, "List a rule's results", ['_owningAssetUid', '_evaluatedAssetUid']),
];

/** The endpoints that Sluice knows without asking an instance. */
export const ENDPOINTS: readonly Endpoint[] = [
  ...DOCUMENTED,
  ...UNCONFIRMED.map((one) => ({ ...one, isUnconfirmed: true })),
];
