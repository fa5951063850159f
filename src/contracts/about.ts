// A rule's owner, dimension and description, which the standard has only for the entries of `quality`.
import type { FlowNode } from '../nodes/kind';
import { dimensionOf } from '../nodes/registry';
import type { Stewarded } from '../nodes/stewardship';
import type { QualityRule } from './contract';

export const ABOUT_KEYS = ['owner', 'dimension', 'description'] as const;

export type About = Pick<Stewarded, (typeof ABOUT_KEYS)[number]>;

/** The custom property by which an entry in words speaks of a key beside it, such as `required`. */
export const DESCRIBES = 'describes';

/** All that the standard's `dimension` may be, with Sluice's words. */
const DIMENSIONS = new Map([
  ['accuracy', 'Accuracy'],
  ['completeness', 'Completeness'],
  ['conformity', 'Validity'],
  ['consistency', 'Consistency'],
  ['coverage', 'Coverage'],
  ['timeliness', 'Timeliness'],
  ['uniqueness', 'Uniqueness'],
]);

export function customOf({ customProperties = [] }: QualityRule, name: string): string | undefined {
  const value = customProperties.find(({ property }) => property === name)?.value;
  return (typeof value === 'string' && value.trim()) || undefined;
}

export function aboutIn(quality: QualityRule): About {
  const stated = quality.dimension?.trim();
  return {
    owner: customOf(quality, 'owner'),
    dimension: stated ? (DIMENSIONS.get(stated.toLowerCase()) ?? stated) : customOf(quality, 'dimension'),
    description: quality.description?.trim() || undefined,
  };
}

/** The keys of a quality entry that say these of a rule. Nothing for a rule that has none of the three. */
export function aboutKeys(rule: FlowNode & Stewarded, describes?: string): QualityRule | undefined {
  if (!ABOUT_KEYS.some((key) => rule[key]?.trim())) return undefined;
  const own = dimensionOf(rule);
  const [dimension] = [...DIMENSIONS].find(([, word]) => word.toLowerCase() === own?.toLowerCase()) ?? [];
  const custom = { [DESCRIBES]: describes, owner: rule.owner?.trim(), dimension: dimension ? undefined : own };
  const customProperties = Object.entries(custom).flatMap(([property, value]) => (value ? { property, value } : []));
  const description = rule.description?.trim();
  return {
    ...(description && { description }),
    ...(dimension && { dimension }),
    ...(customProperties.length > 0 && { customProperties }),
  };
}
