/** Numbers from 0 to below 1, the same for each seed. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A month's order lines of one untidy shop, by column. Ids go on from `firstId`. */
export function delivery(
  rows: number,
  month: number,
  firstId: number,
  seed: number,
): Record<string, (string | number)[]> {
  const random = seeded(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const longTail = (limit: number): number => Math.floor(limit ** random());
  const rarely = <T>(chance: number, odd: T, usual: T): T => (random() < chance ? odd : usual);
  const day = (year: number, days: number): string =>
    new Date(Date.UTC(year, month - 1, 1 + days)).toISOString().slice(0, 10);
  const cells: Record<string, (row: number) => string | number> = {
    id: (row) => firstId + row,
    invoice_no: (row) => `INV-${Math.floor((firstId + row) / 3)}`,
    token: () => below(2 ** 32).toString(16) + below(2 ** 32).toString(16),
    period: () => day(2025, 0).slice(0, 7),
    ordered: () => day(2025, below(28)),
    shipped: () => rarely(0.2, '', day(2025, below(28) + Math.floor(-4 * Math.log(1 - random())))),
    stamp: () => `${day(2025, below(28))} ${10 + below(8)}:${10 + below(50)}:00`,
    born: () => `${1940 + below(65)}-0${1 + below(9)}-${10 + below(18)}`,
    status: () => rarely(0.05, rarely(0.1, 'refunded', 'failed'), 'paid'),
    product: () => `P-${100 + below(60)}`,
    article_code: () => 5000 + 7 * longTail(400),
    customer: () => `C${longTail(50_000)}`,
    email: () => `user${below(20_000)}@example.com`,
    city: () =>
      rarely(0.004, 'PARIS', rarely(0.01, 'Oslo ', ['Paris', 'Oslo', 'New York', 'São Paulo'][below(4)] ?? '')),
    zip: () => String(below(99_999)).padStart(5, '0'),
    quantity: () => longTail(25),
    rating: () => 1 + below(5),
    margin: () => (20 + 6 * normal()).toFixed(1),
    amount: () => Math.exp(4 + 1.5 * normal()).toFixed(2),
    balance: () => rarely(0.005, '-12.50', rarely(0.3, '0.00', (9000 * random()).toFixed(2))),
    height: () => rarely<string | number>(0.003, 'tall', rarely(0.003, 999_999, 150 + below(50))),
    points: () => below(100_000),
    currency: () => 'EUR',
    'Free text that the sales team typed in at the counter': () => rarely(0.1, `call back, after ${below(9)}`, ''),
    fax: () => rarely(0.01, `+44 ${below(1e7)}`, ''),
  };
  return Object.fromEntries(
    Object.entries(cells).map(([name, cell]) => [name, Array.from({ length: rows }, (_, row) => cell(row))]),
  );
}
