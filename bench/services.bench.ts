import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { BUILT_INS } from '../src/services/built-in';
import type { Job } from './jobs';
import { sideBySide, SIZES, WORK } from './measure';
import { inChromium, onCommandLine } from './timed-jobs';

const [size] = SIZES;
const digits = (i: number, length: number): string => String(i).padStart(length, '0');

/** By input: a different value for each row, in the right shape. Where there is a check digit, most get it wrong. */
const VALUES: Record<string, (i: number) => string> = {
  in_email: (i) => `User.${i}@Example.com`,
  in_phone: (i) => `+44 20 7${digits(i, 7)}`,
  in_date: (i) => new Date(Date.UTC(1990, 0, 1, 0, i)).toISOString().slice(0, 16).replace('T', ' '),
  in_number: (i) => `${i.toLocaleString('en-US')}.50`,
  in_country: (i) => `Germany ${i}`,
  in_postal_code: (i) => digits(i, 6),
  in_url: (i) => `HTTPS://www.Example.com/page/${i}`,
  in_ip_address: (i) => `10.${i >> 16}.${(i >> 8) & 255}.${i & 255}`,
  in_iban: (i) => `DE89 3704 0044 ${digits(i, 10)}`,
  in_payment_card: (i) => `4111 1111 ${digits(i, 8)}`,
  in_vat_number: (i) => `DE1${digits(i, 8)}`,
  in_ssn: (i) => `12${digits(i, 7)}`,
  in_vin: (i) => `1M8GDM9AXK${digits(i, 7)}`,
  in_text: (i) => ` some  Text ${i}`,
};

function jobOf(name: string, input: string, steps: object[]): Job {
  const [flow, file] = [join(WORK, `${name}.json`), `${input}-${size}.csv`];
  writeFileSync(
    join(WORK, file),
    `id,value\n${Array.from({ length: size }, (_, i) => `${i},"${VALUES[input](i)}"\n`).join('')}`,
  );
  const nodes = [
    { name: 'IN', kind: 'source', file },
    ...steps,
    { name: 'PEOPLE', kind: 'target', from: steps.length > 0 ? 'S' : 'IN' },
  ];
  writeFileSync(flow, JSON.stringify({ version: 1, name, nodes }));
  return { files: [flow, join(WORK, file)], rows: size };
}

function serviceJobs(): [string, Job][] {
  return BUILT_INS.map(({ name, inputColumns: [input], outputColumns: [output] }) => {
    const step = { name: 'S', kind: 'dq-service', from: 'IN', service: name, reject: [] };
    const mapped = { ...step, inputs: { [input.name]: 'value' }, outputs: { [output.name]: 'value' } };
    return [name, jobOf(name, input.name, [mapped])];
  });
}

for (const [host, run] of Object.entries({ 'on the command line': onCommandLine, 'in the browser': inChromium }))
  test(`built-in services ${host}`, () => {
    const jobs = [['no service', jobOf('none', 'in_email', [])] as const, ...serviceJobs()];
    return sideBySide(
      `Built-in services on ${size.toLocaleString('en-US')} distinct values, ${host}`,
      Object.fromEntries(jobs.map(([name, job]) => [name, () => run(job)])),
    );
  });
