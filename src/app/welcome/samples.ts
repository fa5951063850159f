/** An earlier state of a sample's one file. */
export interface EarlierDelivery {
  folder: string;
  daysAgo: number;
  /** The rules that the flow did not have yet. */
  without?: string[];
}

export interface Sample {
  /** Its folder in public/samples, which holds flow.json and `files`. */
  folder: string;
  title: string;
  description: string;
  files: string[];
  rows: number;
  /** Those of its rules and steps. */
  icons: string[];
  /** With these it is run as it opens, so that it has a scorecard. */
  earlier?: EarlierDelivery[];
}

export const SAMPLES: Sample[] = [
  {
    folder: 'people',
    title: 'People',
    description: 'Catch missing and repeated IDs, odd heights and misspelt dates.',
    files: ['people.txt'],
    rows: 200,
    icons: ['asterisk', 'key', 'code', 'calendar'],
  },
  {
    folder: 'orders',
    title: 'Orders and customers',
    description: 'Load only the orders whose customer passed the checks too.',
    files: ['customers.csv', 'orders.csv'],
    rows: 1500,
    icons: ['key', 'regex', 'link', 'ruler', 'list'],
  },
  {
    folder: 'contacts',
    title: 'Newsletter contacts',
    description: 'Cleanse email addresses, and keep the hopeless ones apart.',
    files: ['contacts.csv'],
    rows: 640,
    icons: ['asterisk', 'sparkles'],
  },
  {
    folder: 'invoices',
    title: 'Invoice lines',
    description: 'Drop cancelled lines, work out totals and check the delivery.',
    files: ['invoices.csv'],
    rows: 600,
    icons: ['filter', 'function', 'code', 'sigma'],
  },
  {
    folder: 'migration',
    title: 'Migration',
    description:
      'Combine two systems’ customers, map their codes, and check three months of orders against the ledger.',
    files: [
      'crm.csv',
      'erp.csv',
      'orders/2026-01.csv',
      'orders/2026-02.csv',
      'orders/2026-03.csv',
      'lines.csv',
      'ledger.csv',
    ],
    rows: 568,
    icons: ['combine', 'lookup', 'key', 'lookup', 'code', 'reconcile'],
  },
  {
    folder: 'duplicates',
    title: 'Customers entered twice',
    description: 'Merge the customers that are spelled in two ways, repoint their orders, and catch misspelt towns.',
    files: ['customers.csv', 'orders.csv'],
    rows: 1020,
    icons: ['duplicates', 'equal', 'lookup', 'link'],
  },
  {
    folder: 'stewards',
    title: 'Stewards and Govern',
    description:
      'Check, cleanse, look each row up in Govern and publish the counts. It calls a stand-in, so it needs no account.',
    files: ['stewards.csv'],
    rows: 60,
    icons: ['asterisk', 'key', 'sparkles', 'cloud', 'cloud'],
  },
  {
    folder: 'suppliers',
    title: 'Suppliers over three months',
    description: 'See the scorecard of three deliveries: what is new, what was fixed, and whose errors stay open.',
    files: ['suppliers.csv'],
    rows: 600,
    icons: ['wrench', 'key', 'list', 'asterisk', 'sparkles', 'ruler', 'asterisk', 'regex', 'ruler'],
    earlier: [
      { folder: 'first-month', daysAgo: 61, without: ['RECENT_AUDIT'] },
      { folder: 'second-month', daysAgo: 31 },
    ],
  },
];
