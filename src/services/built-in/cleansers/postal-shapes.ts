import { postcodeValidator, postcodeValidatorExistsForCountry } from 'postcode-validator';

const BRITISH_AREAS =
  'A[BL]|B[ABDFHLNRSTX]?|C[ABFHMORTVW]|D[ADEGHLNTY]|E[CHNX]?|F[KY]|G[LUY]?|H[ADGPRSUX]|I[GMPV]|JE|K[ATWY]|L[ADELNSU]?|' +
  'M[EKL]?|N[EGNPRW]?|O[LX]|P[AEHLOR]|R[GHM]|S[AEGKLMNOPRSTWY]?|T[ADFNQRSW]|UB|W[ACDFNRSV]?|YO|ZE';

/** Where the library is out of step with Google's libaddressinput. Each is for a code as postal-code.ts lays it out. */
const CORRECTED: Record<string, RegExp | undefined> = {
  AD: /^AD[1-7]0\d$/,
  AR: /^[A-HJ-NP-Z]?\d{4}([A-Z]{3})?$/,
  AS: /^96799(-\d{4})?$/,
  BH: /^([1-9]|1[0-2])\d\d$/,
  CO: /^\d{6}$/,
  EC: /^\d{6}$/,
  GB: new RegExp(`^((${BRITISH_AREAS})\\d[\\dA-Z]? \\d[ABD-HJLN-UW-Z]{2}|GIR 0AA|BFPO \\d{1,4})$`),
  GU: /^969([12]\d|3[12])(-\d{4})?$/,
  IL: /^\d{5}(\d\d)?$/,
  KH: /^\d{5,6}$/,
  LI: /^94(8[5-9]|9[0-8])$/,
  MU: /^([\dAR]\d{4}|\d{3}[A-Z]{2}\d{3})$/,
  NI: /^\d{5}$/,
  NL: /^[1-9]\d{3} (?!S[ADS])[A-Z]{2}$/,
  PE: /^([0-2]\d{4}|LIMA \d\d?|CALLAO 0?\d)$/,
  PT: /^\d{4}-\d{3}$/,
  PW: /^969(39|40)(-\d{4})?$/,
  SH: /^(ASCN|STHL|TDCU) 1ZZ$/,
  SO: /^[A-Z]{2} ?\d{5}$/,
  SV: /^(CP )?[1-3][1-7][0-2]\d$/,
  XK: /^[1-7]\d{4}$/,
};

export const hasPostalCodes = postcodeValidatorExistsForCountry;

export const hasShapeOf = (country: string, code: string): boolean =>
  CORRECTED[country]?.test(code) ?? postcodeValidator(code, country);
