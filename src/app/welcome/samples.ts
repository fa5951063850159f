import { SluiceError } from '../../errors/sluice-error';

export interface Sample {
  /** Its folder in public/samples, which holds flow.json and `files`. */
  folder: string;
  title: string;
  description: string;
  files: string[];
  rows: number;
  /** Those of its rules and steps. */
  icons: string[];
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
    folder: 'stewards',
    title: 'Stewards and Govern',
    description:
      'Check, cleanse, look each row up in Govern and publish the counts. It calls a stand-in, so it needs no account.',
    files: ['stewards.csv'],
    rows: 60,
    icons: ['asterisk', 'key', 'sparkles', 'cloud', 'cloud'],
  },
];

async function fetchFile({ folder }: Sample, name: string): Promise<File> {
  const response = await fetch(`samples/${folder}/${name}`).catch(() => undefined);
  if (response?.ok) return new File([await response.blob()], name);
  throw new SluiceError({
    cause: `The sample's ${name} could not be fetched.`,
    remedy: 'Check that Sluice is still being served, and try again.',
  });
}

/** Its flow file and its data. */
export const fetchSample = (sample: Sample): Promise<File[]> =>
  Promise.all(['flow.json', ...sample.files].map((name) => fetchFile(sample, name)));
