import * as z from 'zod';
import { SluiceError } from '../errors/sluice-error';
import { Numeral, parseYaml } from './yaml';

/** The custom property in which an export keeps the flow itself. */
export const FLOW_PROPERTY = 'sluiceFlow';

export const isNumber = (value: unknown): value is number | Numeral =>
  typeof value === 'number' || value instanceof Numeral;

const text = z.union([z.string(), z.number(), z.instanceof(Numeral)], 'expected text').transform(String);
const name = text.refine((value) => value.trim() !== '', 'expected a name that is not empty');
/** YAML 1.1, which many tools still read, takes yes and no for truth values. */
const flag = z.union(
  [z.boolean(), z.stringbool({ truthy: ['true', 'yes'], falsy: ['false', 'no'] })],
  'expected true or false',
);
const entries = z.record(z.string(), z.unknown());
const reference = z.union([z.string(), z.array(z.string())], 'expected a reference or a list of them');

/** A key with nothing after it is how YAML leaves a part empty. */
const optional = <T extends z.ZodType>(schema: T) =>
  schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();

const customProperties = optional(z.array(z.looseObject({ property: text })));

export const quality = z.looseObject({
  id: optional(text),
  name: optional(text),
  type: optional(text),
  metric: optional(text),
  rule: optional(text),
  description: optional(text),
  dimension: optional(text),
  customProperties,
  severity: optional(text),
  unit: optional(text),
  query: optional(text),
  engine: optional(text),
  arguments: optional(entries),
});

const relationship = z.object({ type: optional(text), from: optional(reference), to: reference });

const element = {
  id: optional(text),
  name,
  physicalName: optional(name),
  quality: optional(z.array(quality)),
  relationships: optional(z.array(relationship)),
};

export const property = z.looseObject({
  ...element,
  logicalType: optional(text),
  logicalTypeOptions: optional(entries),
  required: optional(flag),
  unique: optional(flag),
  primaryKey: optional(flag),
  primaryKeyPosition: optional(z.int()),
});

export const table = z.looseObject({
  ...element,
  physicalType: optional(text),
  properties: optional(z.array(property)),
});

const contract = z.looseObject({
  id: optional(text),
  name: optional(text),
  dataProduct: optional(text),
  schema: optional(z.array(table)),
  slaProperties: optional(z.array(z.looseObject({ property: text }))),
  customProperties,
});

export type QualityRule = z.infer<typeof quality>;
export type ContractRelationship = z.infer<typeof relationship>;
export type Property = z.infer<typeof property>;
export type Table = z.infer<typeof table>;
export type Contract = z.infer<typeof contract>;

/** The header that a file has for a property. */
export const headerOf = ({ name: logical, physicalName }: Property): string => physicalName ?? logical;

const SHAPES: Record<string, string> = {
  array: 'a list, in which each entry starts with "-"',
  object: 'keys with their values',
  record: 'keys with their values',
};

/** The way to a key, with each entry of a list by its name if it has one. */
function placeOf(root: unknown, path: readonly PropertyKey[]): string {
  let at = root;
  const steps = path.map((step) => {
    at = (at as Record<PropertyKey, unknown> | undefined)?.[step];
    if (typeof step !== 'number') return String(step);
    return z.object({ name }).safeParse(at).data?.name ?? `no. ${step + 1}`;
  });
  return steps.join(' > ');
}

/** The parts of a contract that hold rules, checked. The others are as the file has them. */
export function parseContract(source: string, fileName: string): Contract {
  const value = entries.safeParse(parseYaml(source, fileName)).data;
  if (value?.kind !== 'DataContract') {
    const remedy = 'Choose a file of the Open Data Contract Standard, which says "kind: DataContract".';
    if (value?.dataContractSpecification)
      throw new SluiceError({
        cause: `${fileName} follows the Data Contract Specification, another standard.`,
        remedy,
      });
    throw new SluiceError({ cause: `${fileName} is not a data contract.`, remedy });
  }
  const version = text.safeParse(value.apiVersion).data;
  if (!/^v?3\.[01](\.\d+)?$/.test(version ?? '')) {
    const cause = `${fileName} has ${version ? `the apiVersion ${version}` : 'no apiVersion'}.`;
    throw new SluiceError({ cause, remedy: 'Sluice reads v3.0 and v3.1, so convert it to v3.1.0.' });
  }
  const { data, error } = contract.safeParse(value);
  if (data) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const expected = message.replace(/^.*expected |, received.*/g, '');
  const remedy = `Sluice expects ${SHAPES[expected] ?? expected}.`;
  throw new SluiceError({ cause: `In ${fileName}, "${placeOf(value, path)}" is missing or wrong.`, remedy });
}
