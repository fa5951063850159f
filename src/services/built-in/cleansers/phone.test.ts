import fc from 'fast-check';
import { getCountries, getExampleNumber, parsePhoneNumberFromString } from 'libphonenumber-js/max/es6';
import examples from 'libphonenumber-js/mobile/examples';
import { expect, test } from 'vitest';
import { plainPhone } from './phone';

test("a plain number is what the parser makes of it, in every country's plan", () => {
  const slips = fc.sample(fc.tuple(fc.nat(9), fc.nat(2), fc.stringMatching(/^\d{0,2}$/)), { seed: 6, numRuns: 100 });
  const answered = getCountries().flatMap((country) => {
    const example = getExampleNumber(country, examples);
    return [example.formatInternational(), example.number, `+${example.countryCallingCode} ${example.formatNational()}`]
      .flatMap((text) => slips.map(([at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut)))
      .map((text) => ({ country, text, number: plainPhone(text)?.number }))
      .filter(({ number }) => number);
  });
  const differing = answered.filter(({ country, text, number }) => {
    const phone = parsePhoneNumberFromString(text, { defaultCountry: country, extract: false });
    return !phone?.isValid() || phone.number !== number;
  });
  expect(answered.length).toBeGreaterThan(10_000);
  expect(differing).toEqual([]);
});
