import { property, quality, table } from '../contract';
import type { ContractFinding } from './finding';
import { OPERATORS } from './threshold';

const DESCRIBING = 'description authoritativeDefinitions tags customProperties';

const keysOf = (read: string[], others: string): Set<string> =>
  new Set([...read, ...`${DESCRIBING} ${others}`.split(/\s+/)]);

/** The standard's keys: those that are read, and those that hold no rule. */
const KEYS = {
  contract: keysOf(
    [],
    `apiVersion kind id name version status tenant domain dataProduct servers schema support price
    team roles slaDefaultElement slaProperties contractCreatedTs $schema`,
  ),
  table: keysOf(Object.keys(table.shape), 'logicalType businessName dataGranularityDescription'),
  property: keysOf(
    Object.keys(property.shape),
    `properties items physicalType businessName examples partitioned partitionKeyPosition classification
    encryptedName criticalDataElement transformSourceObjects transformLogic transformDescription`,
  ),
  quality: keysOf([...Object.keys(quality.shape), ...OPERATORS], 'method businessImpact schedule scheduler'),
};

/** A slip in a key's spelling must not change a rule unseen. */
export const unknownKeys = (element: object, sort: keyof typeof KEYS): string[] =>
  Object.keys(element).filter((key) => !KEYS[sort].has(key));

export const strayKey = (place: string, key: string): ContractFinding => ({
  label: `${place} ${key}`,
  reason: 'The standard has no such key.',
});
