/** Markup. Only `html` makes it, so a user's text can get in only as text. */
class Html {
  constructor(readonly markup: string) {}
}
export type { Html };

export type Content = Html | string | number | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(markupOf).join('');
  if (content === false || content === undefined) return '';
  // XML allows no control character but these three, not even as a reference.
  return String(content)
    .replaceAll(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replaceAll(/(?![\t\n\r])[\p{Cc}\uFFFE\uFFFF]/gu, '\uFFFD');
}

/** HTML or XML in which every insert is text, unless it is markup already. */
export const html = (parts: TemplateStringsArray, ...contents: Content[]): Html =>
  new Html(String.raw({ raw: parts }, ...contents.map(markupOf)));

/** Markup from the source code, such as a style sheet. Never a user's text. */
html.raw = (markup: string): Html => new Html(markup);
