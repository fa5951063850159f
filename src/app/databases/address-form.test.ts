import { expect, test } from 'vitest';
import { type AddressForm, addressOf, BLANK, formOf } from './address-form';

test.each<Partial<AddressForm>>([
  { password: 'a#b/c?d%e@f:g h+é ' },
  { system: 'mysql', host: '::1', port: '3307', user: 'ann@corp', database: 'sales 2/b' },
  { sslmode: 'verify-full', sslrootcert: '/etc/my certs/a&b.pem' },
])('what is typed into the form comes out of its address: %o', (typed) => {
  const form = { ...BLANK, host: 'db.example.com', database: 'crm', user: 'ann', ...typed };
  expect(formOf('sales', addressOf(form))).toEqual(form);
});
