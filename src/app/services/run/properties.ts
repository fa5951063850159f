/** A property, and the addresses that a flow would send its value to. */
export interface PropertyUse {
  name: string;
  addresses: string[];
}

/**
 * In memory only, so they end with the tab. Each is kept for the address that it was typed for: another flow cannot
 * have a password sent elsewhere by naming the same property.
 */
const typed = new Map<string, Map<string, string>>();

export function keepProperties(addresses: readonly string[], values: Record<string, string>): void {
  for (const address of addresses)
    typed.set(address, new Map([...(typed.get(address) ?? []), ...Object.entries(values)]));
}

export function forgetProperties(uses: readonly PropertyUse[]): void {
  for (const { name, addresses } of uses) for (const address of addresses) typed.get(address)?.delete(name);
}

/** The values that were typed for every address that they would go to. */
export function knownProperties(uses: readonly PropertyUse[]): Record<string, string> {
  return Object.fromEntries(
    uses.flatMap(({ name, addresses }) => {
      const [value, ...others] = new Set(addresses.map((address) => typed.get(address)?.get(name)));
      return value === undefined || others.length > 0 ? [] : [[name, value]];
    }),
  );
}
