import { choice, defineBuiltIn } from '../define';
import { BY_COUNTRY, NO_COUNTRY } from './by-country';

export const IBAN = defineBuiltIn({
  subject: 'iban',
  label: 'IBAN',
  description: "Checks a bank account's length, layout and check digits, and writes it in capitals with no spaces.",
  mended: 'Spaces or capitals were mended.',
  invalid: 'It is not an IBAN, or its check digits are wrong.',
  load: async () => (await import('../cleansers/iban')).mendIban,
});

export const PAYMENT_CARD = defineBuiltIn({
  subject: 'payment_card',
  label: 'Payment card',
  description: "Checks a card number's brand, length and check digit, and writes only its digits.",
  mended: 'Spaces or dashes were taken out.',
  invalid: 'It is not a card number, or its check digit is wrong.',
  outputs: [{ name: 'out_brand', description: 'Such as Visa or American Express.' }],
  load: async () => (await import('../cleansers/payment-card')).mendPaymentCard,
});

export const VAT_NUMBER = defineBuiltIn({
  subject: 'vat_number',
  label: 'VAT number',
  description:
    'Checks a VAT number of the EU, the United Kingdom, Norway or Switzerland, and writes it with its prefix and no spaces. A prefix must fit in_country; default_country is only for numbers that have none. It does not ask whether the number was issued.',
  mended: 'Spaces, capitals or the prefix were mended.',
  invalid: 'It is not a VAT number of its country, or its check digits are wrong.',
  ...BY_COUNTRY,
  tags: [
    {
      name: 'LEADING_ZEROS_ADDED',
      category: 'CLEANSED',
      description: 'It had the older, shorter form of a Belgian, Dutch or Greek number.',
    },
    { name: 'COUNTRY_MISMATCH', category: 'INVALID', description: "It is a number of another country than the row's." },
    NO_COUNTRY,
    { name: 'COULD_NOT_VERIFY', category: 'INVALID', description: "Its country's VAT numbers are not covered." },
  ],
  load: async (parameters) => (await import('../cleansers/vat-number')).vatNumberMender(parameters),
});

export const SSN = defineBuiltIn({
  subject: 'ssn',
  label: 'US Social Security number',
  description: 'Checks that a number could have been issued, and writes it with dashes. A lost zero is not put back.',
  mended: 'Spaces or dashes were mended.',
  invalid: 'It is not a Social Security number that could have been issued.',
  load: async () => (await import('../cleansers/ssn')).mendSsn,
});

export const VIN = defineBuiltIn({
  subject: 'vin',
  // ibi Data Quality's sample service is called cleanse_vin, and must be able to come along unchanged.
  name: 'cleanse_vehicle_id',
  label: 'Vehicle number (VIN)',
  description: "Checks a VIN's 17 characters and its check digit, and writes it in capitals with no spaces.",
  mended: 'Spaces, dashes or capitals were mended.',
  invalid: 'It is not a VIN, or its check digit is wrong.',
  parameters: [
    choice(
      'check_digit',
      'Many vehicles for Europe have none: regional tests it only in VINs from North America and China.',
      ['always', 'regional'],
    ),
  ],
  load: async (parameters) => (await import('../cleansers/vin')).vinMender(parameters),
});
