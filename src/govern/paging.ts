import { counted, formatCount } from '../errors/wording';
import { fail, isSuccess, LARGEST_REPLY, type Reply, tooLarge } from '../http/exchange';
import { cellOf, isRecord, jsonIn } from '../http/json';

export interface JsonReply extends Reply {
  /** Undefined where the text is not JSON. */
  json: unknown;
}

interface Page {
  items: unknown[];
  pageSize: number;
  pageNum: number;
  total: number;
}

export const isPage = (json: unknown): json is Page =>
  isRecord(json) && Array.isArray(json.items) && [json.pageSize, json.pageNum, json.total].every(Number.isInteger);

/** Reads `url`, and where the reply is a page, all the others. They come as one reply with every item. */
export async function allPages(url: string, get: (url: string) => Promise<Reply>): Promise<JsonReply> {
  const reply = await get(url);
  const first = jsonIn(reply.text);
  if (!isSuccess(reply.status) || !isPage(first) || first.items.length >= first.total) return { ...reply, json: first };

  const items = [...first.items];
  let size = reply.text.length;
  let page = first;
  const endsShort = (why: string): never =>
    fail(
      `Govern's pages ended after ${formatCount(items.length)} of ${counted(page.total, 'item')}: ${why}.`,
      'Run again, at a time when the list is not being changed.',
    );
  while (items.length < page.total) {
    const number = page.pageNum + 1;
    const { status, text } = await get(
      `${url}${url.includes('?') ? '&' : '?'}_pageSize=${first.pageSize}&_pageNum=${number}`,
    );
    if (!isSuccess(status)) endsShort(`page ${number} answered ${status}`);
    const next = jsonIn(text);
    if (!isPage(next) || next.pageNum !== number) return endsShort(`the reply for page ${number} is not that page`);
    if (next.items.length === 0) endsShort(`page ${number} is empty`);
    // Items were deleted meanwhile, so others have moved up into pages that were already read.
    if (next.total < page.total) endsShort(`the list shrank to ${formatCount(next.total)} while it was read`);
    size += text.length;
    if (size > LARGEST_REPLY) tooLarge(new URL(url).host);
    for (const item of next.items) items.push(item);
    page = next;
  }
  const json = { ...first, items, total: page.total };
  return { ...reply, json, text: cellOf(json) };
}
