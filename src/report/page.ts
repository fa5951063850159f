import { type Content, html } from './html';
import style from './page.css?raw';

/** A whole page that needs no other file, runs no script and calls no host. */
export function page(title: string, body: Content, ownStyle = ''): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${html.raw(`<style>${style}${ownStyle}</style>`)}
      </head>
      <body>
        <main>${body}</main>
      </body>
    </html>`.markup;
}

/** Upright bars, scaled to the highest. A marked one has a dotted line before it. */
export function bars(label: string, all: readonly { label: string; value: number; isMarked?: boolean }[]): Content {
  const highest = Math.max(1, ...all.map(({ value }) => value));
  const bar = ({ label: title, value, isMarked }: (typeof all)[number]): Content =>
    html`${isMarked && html`<i title="${title}"></i>`}<span
        title="${title}"
        style="height: ${value === 0 ? 0 : Math.max(4, (100 * value) / highest).toFixed(1)}%"
      ></span>`;
  return html`<div class="bars" role="img" aria-label="${label}">${all.map(bar)}</div>`;
}
