import { partsOf, textCell, zipOf } from '../../src/testing/workbooks';

type Row = Record<string, string>;

const TERMS = 'Payment terms in days (contractual)';
const EMAIL = 'Email address of the accounts contact';
const FIRMS = ['Müller Verpackungstechnik', 'Nordic Cold Chain Logistics', 'Ateliers Lefèvre', 'Okafor & Daughters'];
const FORMS = ['GmbH & Co. KG', 'International Ltd', 'S.A.'];
const CITIES = ['Mönchengladbach', 'Aix-en-Provence', 'Newcastle upon Tyne'];
const ATTRIBUTES = Array.from('ABCDEFGHIJKLM', (letter) => `Classification attribute ${letter}`);

const supplier = (n: number): Row => ({
  'Purchasing organisation': `PO${n % 3}`,
  'Supplier number': `${700_000 + n}`,
  'Legal name of the supplier': `${FIRMS[n % 4]} ${FORMS[n % 3]}`,
  'Street and house number': `${n} Canal Street`,
  City: CITIES[n % 3]!,
  'Country of registration': ['DE', 'FR', 'GB'][n % 3]!,
  'Tax registration': 'DE136695976',
  ...Object.fromEntries(ATTRIBUTES.map((name) => [name, 'Standard'])),
  [EMAIL]: `accounts.payable@supplier${n}.example`,
  [TERMS]: '30',
  'Contract start': '03/25/2024',
  'Contract end': '12/31/2027',
  'Credit limit': '5000',
});

/** What is wrong with some suppliers, by their place in every 40. */
const FLAWS: Record<number, Row> = {
  2: { [TERMS]: '999', 'Country of registration': 'Germany ' },
  3: { [EMAIL]: 'accounts.payable(at)nordic-cold-chain-logistics.example' },
  5: { 'Supplier number': '700001', City: 'Leeds' },
  7: { 'Legal name of the supplier': '' },
  9: { 'Credit limit': '250000' },
  11: { 'Contract end': '01/15/2020' },
  13: { 'Supplier number': '' },
};

const range = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);

const sheetOf = (rows: Row[]): string =>
  [Object.keys(rows[0]!), ...rows.map(Object.values)]
    .map((cells, at) => {
      const xml = cells.map((cell, i) =>
        textCell(`${String.fromCodePoint(65 + i)}${at + 1}`, cell.replace('&', '&amp;')),
      );
      return `<row r="${at + 1}">${xml.join('')}</row>`;
    })
    .join('');

/** Three sheets, of which the first has 25 columns with long names. */
export async function supplierBook(): Promise<{ name: string; content: Uint8Array }> {
  const sheets = {
    Suppliers: range(1200).map((n) => ({ ...supplier(n), ...FLAWS[n % 40] })),
    Banks: range(60).map((n) => ({
      'Supplier number': `${(n % 10 ? 700_000 : 900_000) + n}`,
      'Account holder name': FIRMS[n % 4]!,
      IBAN: n % 7 ? 'DE89370400440532013000' : '',
    })),
    Countries: Object.entries({ DE: 'Germany', FR: 'France', GB: 'United Kingdom' }).map(([Code, Name]) => ({
      Code,
      Name,
    })),
  };
  const parts = partsOf(Object.fromEntries(Object.entries(sheets).map(([name, rows]) => [name, sheetOf(rows)])));
  return { name: 'suppliers.xlsx', content: await zipOf(parts) };
}

const source = (sheet: string) => ({ name: sheet, kind: 'source', file: 'suppliers.xlsx', read: { sheet } });
const chain = (...nodes: { name: string; [key: string]: unknown }[]) =>
  nodes.map((node, at) => ({ ...node, from: nodes[at - 1]?.name }));
const foreignKey = (name: string, column: string, node: string, theirs: string) => ({
  name,
  kind: 'foreign-key',
  columns: [column],
  references: { node, columns: [theirs] },
});

const filled = (prefix: string, columns: string[]) =>
  columns.map((column, at) => ({ name: `NN_${prefix}_${at + 1}`, kind: 'not-null', columns: [column] }));

/** Three sources and 30 rules. The suppliers look up the countries, and the banks the suppliers. */
export const SUPPLIER_FLOW = {
  version: 1,
  name: 'Supplier master',
  nodes: [
    ...chain(
      source('Suppliers'),
      { name: 'PK_SUPPLIER_NUMBER', kind: 'unique-key', columns: ['Supplier number'], primary: true, keep: 'first' },
      { name: 'NN_LEGAL_NAME', kind: 'not-null', columns: ['Legal name of the supplier'] },
      { name: 'PAYMENT_TERMS', kind: 'range', column: TERMS, min: 0, max: 120 },
      { name: 'ACCOUNTS_EMAIL', kind: 'pattern', column: EMAIL, pattern: '[^@]+@[^@]+' },
      { name: 'CONTRACT_PERIOD', kind: 'condition', where: '"Contract end" >= "Contract start"' },
      { name: 'CREDIT_LIMIT', kind: 'range', column: 'Credit limit', max: 100_000, severity: 'warn' },
      foreignKey('FK_COUNTRY', 'Country of registration', 'COUNTRY_LIST', 'Code'),
      ...filled('ADDRESS', ['Street and house number', 'City', 'Country of registration']),
      ...filled('ATTRIBUTE', ATTRIBUTES),
      { name: 'SUPPLIER_MASTER', kind: 'target' },
    ),
    ...chain(
      source('Banks'),
      { name: 'NN_IBAN', kind: 'not-null', columns: ['IBAN'] },
      foreignKey('FK_SUPPLIER', 'Supplier number', 'SUPPLIER_MASTER', 'Supplier number'),
      ...filled('BANK', ['Supplier number', 'Account holder name']),
      { name: 'BANK_ACCOUNTS', kind: 'target' },
    ),
    ...chain(
      source('Countries'),
      { name: 'PK_COUNTRY', kind: 'unique-key', columns: ['Code'], primary: true },
      ...filled('COUNTRY', ['Code', 'Name']),
      { name: 'COUNTRY_LIST', kind: 'target' },
    ),
  ],
};
