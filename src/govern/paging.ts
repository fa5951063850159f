import { counted, formatCount } from '../errors/wording';
import { fail, isSuccess, LARGEST_REPLY, type Reply, tooLarge } from '../http/exchange';
import { cellOf, isRecord } from '../http/json';
import { excerpt } from '../http/secrets';

export interface JsonReply extends Reply {
  /** Undefined where the text is not JSON. */
  json: unknown;
}

interface Page {
  items: unknown[];
  pageSize: number;
  pageNum: number;
  /** Some lists give none. */
  total?: number | null;
}

const UID_KEYS = ['Uid', 'uid', 'AssetUid'];

export const isPage = (json: unknown): json is Page =>
  isRecord(json) && Array.isArray(json.items) && [json.pageSize, json.pageNum].every(Number.isInteger);

/** Nothing where a uid repeats within the page, and so is not what tells its items apart. */
function uidsOn({ items }: Page): string[] {
  const uids = items.filter(isRecord).flatMap((item) => UID_KEYS.map((key) => cellOf(item[key])).find(Boolean) ?? []);
  return new Set(uids).size === uids.length ? uids : [];
}

/** Reads `url`, and where the reply is a page, all the others. They come as one reply with every item. */
export async function allPages(url: string, get: (url: string) => Promise<JsonReply>): Promise<JsonReply> {
  const reply = await get(url);
  const first = reply.json;
  if (!isSuccess(reply.status) || !isPage(first)) return reply;

  const [items, seen] = [[...first.items], new Set(uidsOn(first))];
  // A total below the first page's own count was not counted.
  const totalOf = ({ total }: Page): number | undefined =>
    typeof total === 'number' && (first.total ?? 0) >= first.items.length ? total : undefined;
  const hasMore = (page: Page): boolean =>
    totalOf(page) === undefined
      ? page.items.length >= Math.max(1, first.pageSize)
      : items.length < (totalOf(page) ?? 0);
  let size = reply.text.length;
  let page = first;
  const endsShort = (why: string): never => {
    const total = totalOf(page);
    const count =
      total === undefined ? counted(items.length, 'item') : `${formatCount(items.length)} of ${counted(total, 'item')}`;
    return fail(
      `Govern's pages ended after ${count}: ${why}.`,
      'Run again, at a time when the list is not being changed.',
    );
  };
  while (hasMore(page)) {
    const number = page.pageNum + 1;
    const {
      status,
      text,
      json: next,
    } = await get(`${url}${url.includes('?') ? '&' : '?'}_pageSize=${first.pageSize}&_pageNum=${number}`);
    if (!isSuccess(status)) endsShort(`page ${number} answered ${status}`);
    if (!isPage(next) || next.pageNum !== number) return endsShort(`the reply for page ${number} is not that page`);
    if (next.items.length === 0 && totalOf(page) !== undefined) endsShort(`page ${number} is empty`);
    // Items were deleted meanwhile, so others have moved up into pages that were already read.
    if ((totalOf(next) ?? Infinity) < (totalOf(page) ?? 0))
      endsShort(`the list shrank to ${formatCount(next.total ?? 0)} while it was read`);
    for (const uid of uidsOn(next)) {
      if (seen.has(uid))
        endsShort(`the uid ${excerpt(uid)} came twice, so the order has shifted and another item may be missing`);
      seen.add(uid);
    }
    size += text.length;
    if (size > LARGEST_REPLY) tooLarge(new URL(url).host);
    for (const item of next.items) items.push(item);
    page = next;
  }
  const json = { ...first, items, total: items.length };
  return page === first ? reply : { ...reply, json, text: cellOf(json) };
}
