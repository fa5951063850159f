import { euVat, stdnum, type Validator } from 'stdnum';
import { withoutStackTraces } from './stack-traces';

/** Judges a number without its prefix, in capitals and with no separators. */
type Check = (number: string) => boolean;

const by =
  (library: Validator | undefined): Check =>
  (number) => {
    const result = withoutStackTraces(() => library?.validate(number));
    // The library pads some short numbers with zeros, and skips a second prefix.
    return result?.isValid === true && result.compact === number;
  };

const shaped =
  (shape: RegExp, check: Check = () => true): Check =>
  (number) =>
    shape.test(number) && check(number);

const anyOf =
  (...checks: Check[]): Check =>
  (number) =>
    checks.some((check) => check(number));

const weighted = (digits: string, weights: number[]): number =>
  weights.reduce((sum, weight, i) => sum + weight * Number(digits[i]), 0);

const endsIn = (number: string, digit: number): boolean => number.at(-1) === String(digit);

function isDay(year: number, month: number, day: number): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

const pairsOf = (number: string): [number, number, number] => [
  Number(number.slice(0, 2)),
  Number(number.slice(2, 4)),
  Number(number.slice(4, 6)),
];

function bulgarianCompany(number: string): boolean {
  const first = weighted(number, [1, 2, 3, 4, 5, 6, 7, 8]) % 11;
  return endsIn(number, first < 10 ? first : (weighted(number, [3, 4, 5, 6, 7, 8, 9, 10]) % 11) % 10);
}

/** 20 is added to the month of a birth in the 1800s, and 40 to one in the 2000s. */
function bulgarianCitizen(number: string): boolean {
  const [year, month, day] = pairsOf(number);
  const century = [1900, 1800, 2000][Math.floor(month / 20)];
  return century !== undefined && isDay(century + year, month % 20, day) && by(stdnum.BG?.egn)(number);
}

const bulgarianOther: Check = (number) => weighted(number, [4, 3, 2, 7, 6, 5, 4, 3, 2, 1]) % 11 === 0;

/** Czech and Slovak. A woman's month has 50 added, and a crowded day's 20. Before 1954 there was no check digit. */
function birthNumber(number: string): boolean {
  const [year, month, day] = pairsOf(number);
  const isOld = number.length === 9;
  const born = year + (isOld ? (year < 80 ? 1900 : 1800) : year < 54 ? 2000 : 1900);
  if (!isDay(born, (month % 50) % 20, day)) return false;
  return isOld ? born < 1954 : endsIn(number, (Number(number.slice(0, -1)) % 11) % 10);
}

/** For a person who has no birth number. */
const czechOther: Check = (number) => endsIn(number, ((weighted(number, [0, 8, 7, 6, 5, 4, 3, 2]) % 11) + 8) % 10);

/** Since 2017, a person's code starts with 32 in place of a date. */
const latvianPerson: Check = (number) =>
  endsIn(number, ((weighted(number, [10, 5, 8, 4, 2, 1, 6, 3, 7, 9]) + 1) % 11) % 10);

function slovenian(number: string): boolean {
  const rest = weighted(number, [8, 7, 6, 5, 4, 3, 2]) % 11;
  return rest > 0 && endsIn(number, (11 - rest) % 10);
}

/** The numeric codes of the member states, and Northern Ireland's. */
const ISSUERS =
  '040 056 100 191 196 203 208 233 246 250 276 300 348 372 380 428 440 442 470 528 616 620 642 703 705 724 752 900';

/** A number of the One Stop Shop starts with the state that issued it. Its check digit's rule is not public. */
const oneStopShop: Check = (number) => ISSUERS.split(' ').includes(number.slice(0, 3));

const library = (country: string): Check => by(euVat[country]?.[0]);
const irish = library('IE');

/** By prefix. The library's own check stands alone only where it agrees with python-stdnum, of which it is a port. */
export const VAT_CHECKS: Record<string, Check | undefined> = {
  ...Object.fromEntries(
    'AT CH EE ES FI FR HR HU IT LT LU PL PT RO SE'.split(' ').map((country) => [country, library(country)]),
  ),
  BE: shaped(/^[01]/, library('BE')),
  BG: anyOf(
    shaped(/^\d{9}$/, bulgarianCompany),
    shaped(/^\d{10}$/, anyOf(bulgarianCitizen, by(stdnum.BG?.pnf), bulgarianOther)),
  ),
  CY: shaped(/^(?!12)/, library('CY')),
  CZ: anyOf(shaped(/^\d{8}$/, library('CZ')), shaped(/^6\d{8}$/, czechOther), shaped(/^\d{9,10}$/, birthNumber)),
  DE: shaped(/^[1-9]/, library('DE')),
  DK: shaped(/^[1-9]/, library('DK')),
  EL: library('GR'),
  EU: shaped(/^\d{9}$/, oneStopShop),
  GB: by(stdnum.GB?.vat),
  // An old number's second sign, which the check digit ignores, may be + or * as well as a letter.
  IE: (number) => irish(number.replace(/^(\d)[+*]/, '$1A')),
  IM: shaped(/^\d{10}$/, oneStopShop),
  LV: anyOf(shaped(/^32\d{9}$/, latvianPerson), library('LV')),
  MT: shaped(/^[1-9]/, library('MT')),
  NL: shaped(/(?<!B00)$/, library('NL')),
  NO: by(stdnum.NO?.mva),
  SI: shaped(/^[1-9]\d{7}$/, slovenian),
  SK: anyOf(
    shaped(/^[1-9]\d[2-47-9]\d{7}$/, (number) => Number(number) % 11 === 0),
    shaped(/^\d{10}$/, birthNumber),
  ),
  XI: by(stdnum.GB?.vat),
};
