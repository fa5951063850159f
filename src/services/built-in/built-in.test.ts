import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EXAMPLES, SAME } from '../../testing/cleansing-examples';
import { testHost } from '../../testing/host';
import { answersOf } from './answers';
import { BUILT_INS } from './index';

const serviceFor = (subject) => BUILT_INS.find(({ inputColumns: [first] }) => first.name === `in_${subject}`);

const { db } = await testHost();

async function cleansed(subject, parameters, rows) {
  const inputs = rows.map(([text, more]) => ({ [`in_${subject}`]: text, ...more }));
  const answers = await answersOf(serviceFor(subject), parameters, inputs, db);
  return answers.map((answer) => ({ ...answer, value: answer[`out_${subject}`] }));
}

const cleanser =
  (subject, parameters = {}) =>
  async (text, more) =>
    (await cleansed(subject, parameters, [[text, more]]))[0];

/** Any text, or an example with slips in it. */
function nearly(examples) {
  const piece = fc.oneof(
    fc.constantFrom(...' \u00A0\t\n-.,/:+@01aZß'.split(''), '', '\uD83D'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const slips = fc.array(fc.tuple(fc.nat(30), fc.nat(1), piece), { maxLength: 3 });
  const slipped = fc
    .tuple(fc.constantFrom(...examples), slips)
    .map(([text, all]) => all.reduce((was, [at, cut, put]) => was.slice(0, at) + put + was.slice(at + cut), text));
  return fc.oneof({ arbitrary: slipped, weight: 5 }, fc.string({ unit: 'binary' }));
}

const bare = (text) =>
  text
    .normalize('NFKD')
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[^\p{L}\p{N}]/gu, '');
const significant = (text) => text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
const keepsLetters = (input, output) => bare(input) === bare(output);

/** Whether an output is made of its input. Dates and numbers are also compared with conditions, in agreement.test.ts. */
const COMES_FROM = {
  email: keepsLetters,
  text: keepsLetters,
  postal_code: keepsLetters,
  payment_card: keepsLetters,
  ssn: keepsLetters,
  vin: keepsLetters,
  iban: (input, output) => bare(input).replace(/^iban/, '') === bare(output),
  url: (input, output) => bare(output).endsWith(bare(input)),
  vat_number: (input, output) =>
    bare(input).endsWith(
      bare(output)
        .slice(2)
        .replace(/^0{1,2}/, ''),
    ),
  phone: (input, output) => bare(input).includes(output.slice(-7)),
  number: (input, output) => significant(input) === significant(output),
};

describe.each(EXAMPLES)('%s with %j', (subject, parameters, examples) => {
  const answersTo = (texts) =>
    cleansed(
      subject,
      parameters,
      texts.map((text) => [text]),
    );

  test('gives the known answers', async () => {
    const shown = ({ value, tag_value, tag_category }) =>
      ({ VALID: SAME, CLEANSED: value, INVALID: `!${tag_value}` })[tag_category];
    const texts = Object.keys(examples);
    expect(Object.fromEntries((await answersTo(texts)).map((answer, i) => [texts[i], shown(answer)]))).toEqual(
      examples,
    );
  });

  test('answers any text with a declared tag, invents nothing, and finds its own output valid', async () => {
    const { tags } = serviceFor(subject);
    const texts = fc.sample(nearly(Object.keys(examples)), { seed: 6, numRuns: 500 });
    const answers = await answersTo(texts);
    const again = await answersTo(answers.map(({ value }) => value));
    for (const [i, { value, tag_value, tag_category }] of answers.entries()) {
      const text = texts[i];
      expect(tags.find(({ name }) => name === tag_value).category, text).toBe(tag_category);
      if (tag_category === 'INVALID' || tag_category === 'MISSING') {
        expect(value, text).toBe('');
        continue;
      }
      expect(value === text, text).toBe(tag_category === 'VALID');
      if (subject in COMES_FROM) expect(COMES_FROM[subject](text, value), value).toBe(true);
      expect(again[i], text).toMatchObject({ value, tag_category: 'VALID' });
    }
  });
});

test.each(BUILT_INS)('$name gives its default value for what is missing or invalid', async ({ inputColumns, tags }) => {
  const subject = inputColumns[0].name.replace('in_', '');
  const cleanse = cleanser(subject, { [`default_${subject}`]: ' none' });
  expect(await cleanse(' \u00A0\u0085')).toMatchObject({
    value: ' none',
    tag_value: 'EMPTY_OR_WHITESPACES',
    tag_category: 'MISSING',
  });
  const canReject = tags.some(({ category }) => category === 'INVALID');
  expect((await cleanse('9'.repeat(100_000))).value === ' none').toBe(canReject);
});

test("a row's own country comes first, and a misspelt one does not fall back to the default", async () => {
  const cleanse = cleanser('postal_code', { default_country: 'US' });
  expect((await cleanse('11455', { in_country: 'Sweden' })).value).toBe('114 55');
  expect((await cleanse('11455', { in_country: ' ' })).value).toBe('11455');
  expect((await cleanse('11455', { in_country: 'Swden' })).tag_value).toBe('UNKNOWN_COUNTRY');
});

test.each([
  ['DE', 'BE0703170717', 'COUNTRY_MISMATCH'],
  ['United States', 'DE136695976', 'COUNTRY_MISMATCH'],
  ['IE', 'XI980780684', 'COUNTRY_MISMATCH'],
  ['DE', 'BE0703170718', 'INVALID_VAT_NUMBER'],
  ['Belgium', 'BE0703170717', 'VALID_VAT_NUMBER'],
  ['Greece', 'EL094259216', 'VALID_VAT_NUMBER'],
  ['GB', 'XI980780684', 'VALID_VAT_NUMBER'],
  ['Monaco', 'FR16000063601', 'VALID_VAT_NUMBER'],
  ['US', 'EU372022452', 'VALID_VAT_NUMBER'],
  ['Isle of Man', '980780684', 'NORMALIZED_VAT_NUMBER'],
  ['BE', '444503092', 'LEADING_ZEROS_ADDED'],
])('a row of %s with the VAT number %s is %s', async (in_country, number, tag) => {
  expect((await cleanser('vat_number')(number, { in_country })).tag_value).toBe(tag);
});

test('postal codes are valid in each of their official forms, and not in others', async () => {
  const cleanse = cleanser('postal_code');
  const categories = (list) =>
    Promise.all(
      list
        .split(/,\s+/)
        .map(async (entry) => [entry, (await cleanse(entry.slice(3), { in_country: entry.slice(0, 2) })).tag_category]),
    );
  const valid = `AR 1425, AR C1070AAM, AS 96799-1234, AZ AZ 1000, BH 117, CH CH-2544, CO 910001, FO FO-100, HT HT6120,
    KH 120101, LI FL-9498, LU L-4750, MC MC-98000, MU 742CU001, NI 52000, PE LIMA 23, PR PR 00930, PW 96939, SO JH 09010`;
  const invalid = 'AD AD800, AR 142, DE D-10115, ES 99001, IL 961430, NL 0123 AB, NL 1234 SS, PT 2725, XK 90000';
  expect((await categories(valid)).filter(([, category]) => category !== 'VALID')).toEqual([]);
  expect((await categories(invalid)).filter(([, category]) => category !== 'INVALID')).toEqual([]);
});

test('what an output has no place for is told', async () => {
  expect(await cleanser('phone')('+1 202 456 1111 x12')).toMatchObject({
    out_extension: '12',
    tag_value: 'EXTENSION_SPLIT_OFF',
  });
  expect((await cleanser('date', { format: 'YYYYMMDD' })('2024-03-04 08:00')).tag_value).toBe('TIME_DROPPED');
  expect((await cleanser('payment_card')('378282246310005')).out_brand).toBe('American Express');
});

test('the format to write is no hint at the order to read', async () => {
  expect((await cleanser('date', { format: 'DD/MM/YYYY' })('03/04/2024')).tag_value).toBe('AMBIGUOUS_DATE');
});

test.each([
  ['24-03-05', '', 'AMBIGUOUS_DATE'],
  ['24/12/31 10:00', '', 'AMBIGUOUS_DATE'],
  ['24-03-05', 'ymd', '2024-03-05'],
  ['24-03-05', 'dmy', '2005-03-24'],
  ['24/12/99', '', '1999-12-24'],
  ['12/31/24', '', '2024-12-31'],
  ['24-Mar-05', '', '2005-03-24'],
  ['32/01/24', '', 'INVALID_DATE'],
])('the date %s in the order "%s" is %s', async (text, order, expected) => {
  const { value, tag_value, tag_category } = await cleanser('date', order ? { order } : {})(text);
  expect(tag_category === 'INVALID' ? tag_value : value).toBe(expected);
});

test.each([
  ['DE', '1711234567.0', '+491711234567'],
  ['US', '2024561111.00', '+12024561111'],
  ['US', "'+12024561111", '+12024561111'],
  ['DE', '030.123456.0', '+49301234560'],
  ['DE', '030/123456', '+4930123456'],
  ['DE', '+49 39201 / 12345', '+493920112345'],
  ['US', '202/456/1111', '+12024561111'],
  ['DE', '030 123456/57', 'INVALID_PHONE'],
  ['DE', '+49 30/123456 / 57', 'INVALID_PHONE'],
  ['DE', '030 123456 / 123457', 'INVALID_PHONE'],
  ['DE', '+4930123456123457', 'INVALID_PHONE'],
])('in %s, the phone number %s is %s', async (in_country, text, expected) => {
  const { value, tag_value, tag_category } = await cleanser('phone')(text, { in_country });
  expect(tag_category === 'INVALID' ? tag_value : value).toBe(expected);
});

test('parameters that make no sense are refused', async () => {
  for (const format of ['DD/MM/YY', 'MM/YYYY', 'FMYYYYMMDD', 'YYYY-MM-DD HH:MI'])
    await expect(cleanser('date', { format })('')).rejects.toThrow('would lose part of a date');
  await expect(cleanser('date', { format: 'YYYY-MM-DD HH24:MM' })('')).rejects.toThrow('Minutes are MI');
  await expect(cleanser('phone', { default_country: 'Atlantis' })('')).rejects.toThrow('"Atlantis"');
  const [letterCase] = serviceFor('text').parameters;
  expect([letterCase.problem('Upper'), letterCase.problem('big')]).toEqual([
    undefined,
    expect.stringContaining('"title"'),
  ]);
});

test.each(['alpha2', 'alpha3', 'numeric', 'name'])('every country comes back from its %s', async (format) => {
  const { default: codes } = await import('i18n-iso-countries/codes.json');
  const written = await cleansed(
    'country',
    { format },
    codes.map(([code]) => [code]),
  );
  const read = await cleansed(
    'country',
    {},
    written.map(({ value }) => [value]),
  );
  expect(read.map(({ value }) => value)).toEqual(codes.map(([code]) => code));
});
