// A `Link` across HTTP. A call's body is a line of JSON, its arguments, and then any CSV.
import { chunksIn } from '../files/chunks';
import type { Csv, Link } from './link';

export type LinkMethod = Exclude<keyof Link, 'place'>;

/** The server ends a link that it has not heard of for this long, so that a closed tab holds no lock. */
export const SILENCE_SECONDS = 90;
const BEAT_SECONDS = 10;

export type Post = (method: LinkMethod | 'beat', body: Blob) => Promise<Response>;

export function remoteLink(place: string, post: Post, cutOff: () => Error): Link {
  async function sent(method: Parameters<Post>[0], args: unknown[], csv?: Csv): Promise<Response> {
    const parts: Blob[] = [new Blob([`${JSON.stringify(args)}\n`])];
    for await (const bytes of csv ?? []) parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    return post(method, new Blob(parts));
  }
  const answer = async <Result>(...call: Parameters<typeof sent>): Promise<Result> =>
    ((await (await sent(...call)).json()) as { result: Result }).result;
  const beat = setInterval(() => void sent('beat', []).catch(() => undefined), BEAT_SECONDS * 1000);
  return {
    place,
    tables: () => answer('tables', []),
    describe: (...args) => answer('describe', args),
    hasRows: (...args) => answer('hasRows', args),
    empty: (...args) => answer('empty', args),
    create: (...args) => answer('create', args),
    shapeErrors: (...args) => answer('shapeErrors', args),
    mark: (...args) => answer('mark', args),
    hasCommitted: (...args) => answer('hasCommitted', args),
    commit: () => answer('commit', []),
    load: (request, csv) => answer('load', [request], csv),
    writeErrors: (lines, csv) => answer('writeErrors', [lines], csv),
    async *read(request) {
      const { body } = await sent('read', [request]);
      try {
        if (body) yield* chunksIn(body);
      } catch {
        throw cutOff();
      }
    },
    async close() {
      clearInterval(beat);
      await sent('close', []).catch(() => undefined);
    },
  };
}
