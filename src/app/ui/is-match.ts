/** Whether the text has every word of the query, in any letter case. */
export const isMatch = (text: string, query: string): boolean =>
  query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
