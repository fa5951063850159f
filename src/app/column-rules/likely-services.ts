import { IBAN, PAYMENT_CARD, SSN, VAT_NUMBER, VIN } from '../../services/built-in/definitions/identifiers';
import { EMAIL, IP_ADDRESS, PHONE, WEB_ADDRESS } from '../../services/built-in/definitions/addresses';
import type { BuiltIn } from '../../services/built-in/service';
import { likelyColumn } from '../services/node/edits';

/** Roughly what each service's values look like without their spaces. Only a service whose shape fits has its library loaded. */
const LOOKS: [service: BuiltIn, shape: RegExp, otherName?: RegExp][] = [
  [IBAN, /^[a-z]{2}\d{2}[a-z\d-]{11,}$/i],
  [VAT_NUMBER, /^[a-z]{2,4}[a-z\d.-]*\d{3}[a-z\d]*$/i, /^vat[\s_-]*(id|no|nr|reg)/i],
  [PAYMENT_CARD, /^(\d-?){13,19}$/],
  [VIN, /^[a-z\d]{17}$/i],
  [SSN, /^\d{3}-\d{2}-\d{4}$/],
  [EMAIL, /^[^@]+@[^@]+$/],
  [PHONE, /^\+[\d()./-]{7,}$/],
  [WEB_ADDRESS, /^https?:\/\//i],
  [IP_ADDRESS, /^\d{1,3}(\.\d{1,3}){3}$|^[\da-f]*:[\da-f]*:[\da-f:]+$/i],
];

const inputOf = ({ inputColumns }: BuiltIn): string => inputColumns[0]?.name ?? '';

const isMost = (some: readonly unknown[], all: readonly unknown[]): boolean => some.length > all.length / 2;

async function acceptsMost(service: BuiltIn, values: readonly string[]): Promise<boolean> {
  const { cleanse } = await service.load({});
  const blank = Object.fromEntries(service.inputColumns.map(({ name }) => [name, '']));
  const accepts = (value: string): boolean =>
    cleanse({ ...blank, [inputOf(service)]: value }).tag_category !== 'INVALID';
  return isMost(values.filter(accepts), values);
}

/** The services that a column is named after, or that accept most of its filled values. */
export async function likelyServices(column: string, values: readonly string[]): Promise<BuiltIn[]> {
  const found: BuiltIn[] = [];
  for (const [service, shape, otherName] of LOOKS) {
    const isNamed = likelyColumn(inputOf(service), [column]) !== undefined || otherName?.test(column);
    const alike = values.filter((value) => shape.test(value.replaceAll(/\s/g, '')));
    if (isNamed || (isMost(alike, values) && (await acceptsMost(service, values)))) found.push(service);
  }
  return found;
}
