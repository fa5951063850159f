import { keepSecret, secretAt } from '../../environment/store';
import { CONNECTION, setProperty, settingNamed } from '../../environment/values';

/** A property, and the addresses that a flow would send its value to. */
export interface PropertyUse {
  name: string;
  addresses: string[];
}

/** One that the environment has is set there. Any other is kept for these addresses only. */
export function keepProperties(addresses: readonly string[], values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) {
    const setting = settingNamed(name);
    if (setting && !setting.value) setProperty(name, value);
    else if (setting?.value !== value) for (const address of addresses) keepSecret(name, value, address);
  }
}

/** Those that were typed in this tab, for these addresses or in the environment. */
export function forgetProperties(uses: readonly PropertyUse[]): void {
  for (const { name, addresses } of uses)
    for (const address of [...addresses, undefined]) keepSecret(name, undefined, address);
}

/** For each, the value that was typed for every address that it would go to, else the environment's. */
export function knownProperties(uses: readonly PropertyUse[]): Record<string, string> {
  return Object.fromEntries(
    uses.flatMap(({ name, addresses }) => {
      const [typed, ...others] = new Set(
        CONNECTION.includes(name) ? [] : addresses.map((address) => secretAt(name, address)),
      );
      const value = (others.length === 0 ? typed : undefined) ?? settingNamed(name)?.value;
      return value === undefined ? [] : [[name, value]];
    }),
  );
}
