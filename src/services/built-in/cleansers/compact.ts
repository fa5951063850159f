/** A code in capitals, without the spaces, dots and dashes that group it. Empty where it has any other sign. */
export function compact(text: string): string {
  const code = text.replace(/[\s.\p{Pd}]/gu, '');
  return /^[\dA-Za-z]+$/.test(code) ? code.toUpperCase() : '';
}
