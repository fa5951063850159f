/** A record with one key set or removed; nothing once it has no key. */
export function withEntry<Entries extends object>(
  record: Entries | undefined,
  key: keyof Entries,
  value: Entries[keyof Entries] | undefined,
): Entries | undefined {
  const entries = Object.entries({ ...record, [key]: value }).filter(([, item]) => item !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Entries) : undefined;
}
