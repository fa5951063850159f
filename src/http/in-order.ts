import { pMapIterable } from 'p-map';

/** Works on a few items at a time, and gives the results in the items' order. A failure ends the work under way. */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item>,
  concurrency: number,
  work: (item: Item, signal: AbortSignal) => Promise<Result>,
  signal: AbortSignal,
): AsyncGenerator<Result> {
  const ending = new AbortController();
  const either = AbortSignal.any([signal, ending.signal]);
  const attempt = (item: Item): Promise<Result> =>
    work(item, either).catch((error: unknown) => {
      ending.abort(error);
      throw ending.signal.reason;
    });
  try {
    yield* pMapIterable(items, attempt, { concurrency, backpressure: concurrency * 2 }) as AsyncIterable<
      Awaited<Result>
    >;
  } finally {
    ending.abort();
  }
}
