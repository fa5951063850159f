import { isRecord, jsonIn } from '../http/json';
import type { HttpRequest } from '../http/network';

/** Show this wherever the stand-in's answers are shown. */
export const STAND_IN_LABEL = 'A stand-in for Data360 Govern. Its assets are made up, and it keeps nothing.';

/** An environment for it. No real host can have this name, so a host answers such requests with `standIn`. */
export const STAND_IN_PROPERTIES = {
  governUrl: 'https://govern-stand-in.invalid',
  governApiKey: 'stand-in',
  governApiSecret: 'not-a-secret',
};

const PAGE_SIZE = 5;
const GROUPS = [
  { Uid: 'group-1', Name: 'Business Stewards' },
  { Uid: 'group-2', Name: 'Technical Stewards' },
];

const TYPES = [
  {
    uid: 'countries',
    Name: 'Country',
    Class: 'Reference',
    assets: ['AT', 'BE', 'CH', 'DE', 'DK', 'ES', 'FR', 'GB', 'IT', 'NL', 'SE', 'US'],
  },
  {
    uid: 'terms',
    Name: 'Business Term',
    Class: 'Business',
    assets: [
      'Customer',
      'Vendor',
      'Invoice',
      'Order',
      'Product',
      'Contract',
      'Payment',
      'Region',
      'Account',
      'Shipment',
      'Discount',
      'Currency',
    ],
  },
  {
    uid: 'rules',
    Name: 'Data Quality Rule',
    Class: 'Rule',
    assets: ['ID is filled in', 'ID is unique', 'Country is known', 'Email is valid'],
  },
];

const assetsOf = ({ uid, assets }: (typeof TYPES)[number]): { AssetUid: string; Name: string; Owner: string }[] =>
  assets.map((Name, i) => ({ AssetUid: `${uid}-${i + 1}`, Name, Owner: GROUPS[i % 2]!.Uid }));

const refusal = (status: number, message: string): Response =>
  Response.json({ message: `${message} (${STAND_IN_LABEL})` }, { status });

function page(items: readonly unknown[], query: URLSearchParams): Response {
  const pageSize = Math.min(PAGE_SIZE, Number(query.get('_pageSize')) || PAGE_SIZE);
  const pageNum = Number(query.get('_pageNum')) || 1;
  return Response.json({
    items: items.slice((pageNum - 1) * pageSize, pageNum * pageSize),
    pageSize,
    pageNum,
    total: items.length,
  });
}

function flawOf(result: unknown): string | undefined {
  const { OwningAssetUid, PassCount, FailCount, EffectiveDate, RunDate } = isRecord(result) ? result : {};
  const rules = TYPES.filter(({ Class }) => Class === 'Rule').flatMap(assetsOf);
  if (!rules.some(({ AssetUid }) => AssetUid === OwningAssetUid)) return 'OwningAssetUid is not a rule';
  if (![PassCount, FailCount].every(Number.isInteger)) return 'PassCount and FailCount must be whole numbers';
  const dates = JSON.stringify([EffectiveDate, RunDate]).replaceAll(/\d/g, '9');
  if (dates !== '["9999-99-99","9999-99-99 99:99:99"]') return 'EffectiveDate or RunDate has the wrong format';
  const isAhead = [EffectiveDate, RunDate].some((date) => String(date).replace(' ', 'T') > new Date().toISOString());
  return isAhead ? 'EffectiveDate or RunDate is in the future' : undefined;
}

/** Answers the calls that the ready calls make, as Govern's API is described. It is no real Govern. */
export function standIn({ method, url, headers, body = '' }: HttpRequest): Response {
  const { governApiKey, governApiSecret } = STAND_IN_PROPERTIES;
  if (headers.authorization !== `${governApiKey};${governApiSecret}`) return refusal(401, 'Wrong key or secret');
  const { pathname, searchParams } = new URL(url);
  const call = `${method} ${pathname}`;
  if (call === 'GET /api/v2/assets/types')
    return Response.json(
      TYPES.map(({ uid, Name, Class }, i) => ({
        uid,
        Name,
        Description: STAND_IN_LABEL,
        Path: Name,
        Class: { ID: i + 1, Name: Class },
      })),
    );
  if (call === 'GET /api/v2/membership/groups') return Response.json({ Items: GROUPS, Total: GROUPS.length });
  if (call === 'GET /api/v2/membership/users') return page([], searchParams);
  const type = TYPES.find(({ uid }) => call === `GET /api/v2/assets/${uid}`);
  const owner = searchParams.get('_ownedBy');
  if (type)
    return page(
      assetsOf(type).filter(({ Owner }) => !owner || Owner === owner),
      searchParams,
    );
  if (call !== 'POST /api/v2/metrics/quality/results') return refusal(404, 'No such endpoint or asset type');
  const results = jsonIn(body);
  if (!Array.isArray(results)) return refusal(400, 'The body must be a list');
  return Response.json(results.map(flawOf).map((flaw) => ({ Success: !flaw, Message: flaw ?? null })));
}
