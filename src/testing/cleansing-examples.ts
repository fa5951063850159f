export const SAME = Symbol('valid as it is');

type Examples = [subject: string, parameters: Record<string, string>, Record<string, string | typeof SAME>];

/** A service, its parameters, and each input with its output or the tag that rejects it. */
export const EXAMPLES: Examples[] = [
  [
    'email',
    {},
    {
      'Ana.B+x@example.com': SAME,
      'zoë@müller.de': SAME,
      '\u00A0Bo@EXAMPLE.com\u200B': 'Bo@example.com',
      nobody: '!INVALID_EMAIL',
      'a..b@example.com': '!INVALID_EMAIL',
      'a b@example.com': '!INVALID_EMAIL',
      'a@x.com;b@x.com': '!INVALID_EMAIL',
      '\uD800@example.com': '!INVALID_EMAIL',
      'ana@example': '!COULD_NOT_VERIFY',
    },
  ],
  [
    'phone',
    {},
    {
      '+442079460958': SAME,
      '+44 (0)20 7946 0958': '+442079460958',
      '(+49) 30 901820': '+4930901820',
      '\u202A+1 202-456-1111\u202C': '+12024561111',
      '+1 202 456 1111 ext. 12': '+12024561111',
      '202 456 1111': '!UNKNOWN_COUNTRY',
      '+1 202 456': '!INVALID_PHONE',
      'call +12024561111': '!INVALID_PHONE',
    },
  ],
  [
    'phone',
    { default_country: 'uk' },
    {
      '020 7946 0958': '+442079460958',
      '001 202 456 1111': '+12024561111',
      '4.42079E+11': '!INVALID_PHONE',
    },
  ],
  [
    'date',
    {},
    {
      '2024-02-29': SAME,
      '31/12/2024': '2024-12-31',
      '12/31/24': '2024-12-31',
      '3.3.1999': '1999-03-03',
      '20240304': '2024-03-04',
      '4-mar-50': '1950-03-04',
      'Sept 1st, 2024': '2024-09-01',
      '0099-01-01': SAME,
      '2024-03-04T00:30:00.250+02:00': '2024-03-03 22:30:00.25',
      '2024-03-04 00:00:00.0000001': SAME,
      '\u200B 2024-03-04\u00A0': '2024-03-04',
      '9999-12-31T23:00-02:00': '!INVALID_DATE',
      '4 March 2024 12:05 am': '2024-03-04 00:05:00',
      '03/04/2024': '!AMBIGUOUS_DATE',
      '2023-02-29': '!INVALID_DATE',
      '0000-01-01': '!INVALID_DATE',
      45000: '!INVALID_DATE',
    },
  ],
  [
    'date',
    { order: 'DMY', format: 'DD/MM/YYYY' },
    {
      '03/04/2024': SAME,
      '2024-04-03 08:00': '03/04/2024',
      '12/31/2024': '!INVALID_DATE',
    },
  ],
  [
    'date',
    { format: 'DD Month YYYY HH24:MI:SS.FF9' },
    { '2024-05-04 10:11:12.123456789': '04 May 2024 10:11:12.123456789' },
  ],
  ['date', { order: 'mdy', format: 'FMDay, DD Month YYYY' }, { '03/04/2024': 'Monday, 4 March 2024' }],
  ['date', { order: 'ymd', format: 'YYYY-DDD HH:MI AM' }, { '24/03/05 13:07': '2024-065 01:07 PM' }],
  [
    'number',
    {},
    {
      '12.50': SAME,
      '0.123': SAME,
      '1,234,567': '1234567',
      '1.234,50': '1234.50',
      "+1'234.5": '1234.5',
      '1 234,567': '1234.567',
      '1.5E3': '1500',
      '.5': '0.5',
      '-0.00': '0.00',
      '1234e-3': '1.2340',
      '123456789012345678901234567890.1': SAME,
      '1,234': '!AMBIGUOUS_NUMBER',
      1.234: '!AMBIGUOUS_NUMBER',
      '1,23,4': '!INVALID_NUMBER',
      NaN: '!INVALID_NUMBER',
      '0x1F': '!INVALID_NUMBER',
      '5%': '!INVALID_NUMBER',
      '1e99999': '!INVALID_NUMBER',
    },
  ],
  ['number', { decimal_mark: '.' }, { '1,234': '1234', 1.234: SAME, '12,5': '!INVALID_NUMBER' }],
  ['number', { decimal_mark: ',', output_mark: ',' }, { '1,234': SAME, 1.234: '1234' }],
  ['text', {}, { McDonald: SAME, ' a \t\u00A0b \r\n c ': 'a b\r\nc' }],
  ['text', { case: 'upper' }, { zoë: 'ZOË' }],
  ['text', { case: 'title' }, { "ÉMILE o'brien-SMITH's 2ND": "Émile O'Brien-Smith's 2nd" }],
  [
    'country',
    {},
    {
      DE: SAME,
      NA: SAME,
      deu: 'DE',
      '276': 'DE',
      Deutschland: 'DE',
      'U.K.': 'GB',
      'côte d’ivoire': 'CI',
      'Trinidad & Tobago': 'TT',
      Congo: '!AMBIGUOUS_COUNTRY',
      'n/a': '!INVALID_COUNTRY',
      'n.a.': '!INVALID_COUNTRY',
      '2.76': '!INVALID_COUNTRY',
    },
  ],
  ['country', { format: 'name' }, { fr: 'France', CD: 'Democratic Republic of the Congo' }],
  ['postal_code', {}, { 12345: '!UNKNOWN_COUNTRY' }],
  [
    'postal_code',
    { default_country: 'US' },
    { '02134': SAME, '021341234': '02134-1234', 2134: '!INVALID_POSTAL_CODE' },
  ],
  [
    'postal_code',
    { default_country: 'GB' },
    {
      sw1a1aa: 'SW1A 1AA',
      'm1  1ae': 'M1 1AE',
      SW1A: '!INVALID_POSTAL_CODE',
      gir0aa: 'GIR 0AA',
      'BFPO 61': SAME,
      bfpo1234: 'BFPO 1234',
      'ZZ1 1AA': '!INVALID_POSTAL_CODE',
      'M1 1CI': '!INVALID_POSTAL_CODE',
    },
  ],
  ['postal_code', { default_country: 'DE' }, { 10115: SAME, '10-115': '!INVALID_POSTAL_CODE' }],
  [
    'postal_code',
    { default_country: 'MD' },
    { 2012: SAME, 'MD-2012': SAME, 'md 2012': 'MD-2012', 'AZ 2012': '!INVALID_POSTAL_CODE' },
  ],
  ['postal_code', { default_country: 'SE' }, { 'SE-11455': 'SE-114 55', 'SE-SE-11455': '!INVALID_POSTAL_CODE' }],
  [
    'postal_code',
    { default_country: 'FI' },
    { 'FI-00550': SAME, 'AX-22150': SAME, 'AX-00550': '!INVALID_POSTAL_CODE' },
  ],
  ['postal_code', { default_country: 'AE' }, { 12345: '!COULD_NOT_VERIFY' }],
  [
    'url',
    {},
    {
      'https://example.com': SAME,
      'http://[::1]:80/': SAME,
      'HTTP://Me@Example.COM/A?b=C': 'http://Me@example.com/A?b=C',
      'www.example.com': '!NO_SCHEME',
      'javascript:alert(1)': '!INVALID_URL',
      'http://www': '!INVALID_URL',
      'https://example.com/a b': '!INVALID_URL',
      'https://example.com:99999': '!INVALID_URL',
    },
  ],
  ['url', { scheme: 'https' }, { 'Example.com/a': 'https://example.com/a', 'ana@example.com': '!INVALID_URL' }],
  [
    'ip_address',
    {},
    {
      '192.0.2.1': SAME,
      '2001:0DB8:0:0:0:0:0:1': '2001:db8::1',
      '::FFFF:c000:201': '::ffff:192.0.2.1',
      '192.0.02.1': '!AMBIGUOUS_IP_ADDRESS',
      '192.0.2': '!INVALID_IP_ADDRESS',
      '256.0.0.1': '!INVALID_IP_ADDRESS',
    },
  ],
  [
    'iban',
    {},
    {
      DE89370400440532013000: SAME,
      'IBAN gb82 west 1234 5698 7654 32': 'GB82WEST12345698765432',
      DE88370400440532013000: '!INVALID_IBAN',
    },
  ],
  [
    'payment_card',
    {},
    {
      '378282246310005': SAME,
      '4111-1111-1111-1111': '4111111111111111',
      '2223 0031 2200 3222': '2223003122003222',
      '4111111111111112': '!INVALID_PAYMENT_CARD',
      '0000000000000000': '!INVALID_PAYMENT_CARD',
      '510000000008': '!INVALID_PAYMENT_CARD',
    },
  ],
  [
    'vat_number',
    {},
    {
      ...Object.fromEntries(
        `ATU13585627 BE0403019261 BG175074752 HR33392005961 CY10259033P CZ25123891 DE136695976 DK13585628 EE100931558
      ESB58378431 ESX2482300W FI20774740 FR40303265045 FRK7399859412 EL094259216 HU12892312 IE6433435F IE8D79739I IT00743110157 LT119511515
      LT100001919017 LU15027442 LV40003521600 MT11679112 NL004495445B01 NL002455799B11 PL8567346215 PT501964843 RO18547290 SE123456789701
      SI50223054 SK2022749619 GB980780684 XI980780684 NO995525828MVA CHE107787577IVA
      BG7523169263 BG8032056031 BG7111042925 BG7542011030 CZ640903926 CZ654123789 CZ682127228 CZ6956220612 SK1078449064 LV32579461005
      RO1630615123457 IE6433435OA IE8+79739I EU372022452 IM3720000224`
          .split(/\s+/)
          .map((number) => [number, SAME]),
      ),
      'de 136.695.976': 'DE136695976',
      GR094259216: 'EL094259216',
      'IT: 00743110157': 'IT00743110157',
      'CZ 736028/5163': 'CZ7360285163',
      'BE (0)468.561.072': 'BE0468561072',
      'BE 444.503.092': 'BE0444503092',
      'EL 94051189': 'EL094051189',
      NL4495445B01: 'NL004495445B01',
      ...Object.fromEntries(
        `DE136695977 BG1958542456 BG1037735942 CZ648627843 CZ640913926 SK4808615328 SK1078449164 SI06175023 DE010460836 DK00223433
      MT07045106 CY12666653I NL097841481B00 BE444503093 EU840022452 EU37202245 LV32579461006`
          .split(/\s+/)
          .map((number) => [number, '!INVALID_VAT_NUMBER']),
      ),
      '136695976': '!UNKNOWN_COUNTRY',
    },
  ],
  [
    'vat_number',
    { default_country: 'Germany' },
    { '136695976': 'DE136695976', BE0403019261: SAME, DEDE136695976: '!INVALID_VAT_NUMBER' },
  ],
  [
    'ssn',
    {},
    {
      '536-90-4399': SAME,
      '536904399': '536-90-4399',
      '36904399': '!INVALID_SSN',
      '666-90-4399': '!INVALID_SSN',
      '536-00-4399': '!INVALID_SSN',
      '536-90-0000': '!INVALID_SSN',
      '078-05-1120': '!INVALID_SSN',
    },
  ],
  [
    'vin',
    {},
    {
      '1M8GDM9AXKP042788': SAME,
      '1hg cm826-33a004352': '1HGCM82633A004352',
      '1HGCM82643A004352': '!INVALID_VIN',
      '1HGCM82633AO04352': '!INVALID_VIN',
      WVWZZZ1JZXW000001: '!INVALID_VIN',
    },
  ],
  ['vin', { check_digit: 'regional' }, { WVWZZZ1JZXW000001: SAME, '1HGCM82643A004352': '!INVALID_VIN' }],
];
