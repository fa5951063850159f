type Rows = readonly (readonly string[])[];

/** A library such as pandas gives " A" back as "a", or 007 as 7.0, and the row is still the same. */
function loosely(cell: string): string {
  const text = cell.trim().toLowerCase();
  return text !== '' && Number.isFinite(Number(text)) ? String(Number(text)) : text;
}

const keysOf = (rows: Rows): string[] => rows.map((row) => JSON.stringify(row));

/**
 * The place of the first row whose echoed inputs are another row's, or -1. An echo that is empty, or is no row's,
 * was rewritten by the service, and says nothing about the order.
 */
export function firstMisplaced(sent: Rows, echoed: Rows): number {
  const differs = (row: readonly string[], i: number): boolean => row.some((cell, j) => cell !== sent[i]?.[j]);
  const first = echoed.findIndex(differs);
  if (first < 0 || keysOf(sent).sort().join() === keysOf(echoed).sort().join()) return first;

  const [asked, heard] = [sent.map((row) => row.map(loosely)), echoed.map((row) => row.map(loosely))];
  const known = new Set(keysOf(asked));
  return heard.findIndex(
    (row, i) => row.some((cell, j) => cell !== '' && cell !== asked[i]?.[j]) && known.has(JSON.stringify(row)),
  );
}
