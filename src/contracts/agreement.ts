/** The keys of a `consistent` rule that a contract's query can hold. */
interface Agreement {
  column: string;
  by: string[];
  empty?: 'pass' | 'reject';
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Counts the groups whose rows disagree. */
export function agreementQuery({ column, by, empty }: Agreement): string {
  const [cell, parts] = [quoted(column), by.map(quoted)];
  const gaps = empty === 'reject' ? ` OR COUNT(${cell}) NOT IN (0, COUNT(*))` : '';
  const filled = parts.map((part) => `${part} IS NOT NULL`).join(' AND ');
  const groups = `SELECT 1 AS one FROM {object} WHERE ${filled} GROUP BY ${parts.join(', ')}`;
  return `SELECT COUNT(*) FROM (${groups} HAVING COUNT(DISTINCT ${cell}) > 1${gaps}) disagreeing`;
}

/** What `agreementQuery` made this query from, if it did. */
export function agreementIn(query: string): Agreement | undefined {
  const names = [...query.matchAll(/"((?:[^"]|"")*)"/g)].map(([, name = '']) => name.replaceAll('""', '"'));
  const column = names.at(-1) ?? '';
  const by = [...new Set(names)].filter((name) => name !== column);
  const readings: Agreement[] = [
    { column, by },
    { column, by, empty: 'reject' },
  ];
  return readings.find((reading) => agreementQuery(reading) === query.trim());
}
