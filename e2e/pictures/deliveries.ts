type Row = Record<string, string>;

const PLACES = 'Alder Birch Cedar Dune Elm Fern Glen Harbour Island Juniper Kestrel Lake Meadow North Oak'.split(' ');
const TRADES =
  'Packaging Freight Tools Foods Textiles Printing Metals Glass Timber Plastics Paper Optics Cables Dairy'.split(' ');
const COUNTRIES = ['Germany', 'France', 'Spain', 'Italy'];

function supplier(n: number): Row {
  const name = `${PLACES[n % PLACES.length]} ${TRADES[n % TRADES.length]}`;
  return {
    ID: `S${1000 + n}`,
    Name: name,
    Country: COUNTRIES[n % COUNTRIES.length]!,
    Email: `office@${name.toLowerCase().replace(' ', '-')}.example`,
    Terms: `${14 + ((n * 37) % 47)}`,
  };
}

/** Made-up suppliers. `flaws` has the wrong cells, by the supplier's number. */
function delivery(name: string, count: number, flaws: Record<number, Row>) {
  const rows = Array.from({ length: count }, (_, at) => ({ ...supplier(at + 1), ...flaws[at + 1] }));
  const lines = [Object.keys(rows[0]!), ...rows.map(Object.values)];
  return { name, content: lines.map((cells) => `${cells.join(',')}\n`).join('') };
}

const MISSPELT = { Country: 'Germny' };
const LASTING = { 4: MISSPELT, 9: { Terms: '120' }, 52: MISSPELT, 88: MISSPELT, 140: { Email: 'ask at reception' } };

export const OCTOBER = delivery('suppliers_2026_10.csv', 200, {
  ...LASTING,
  6: { Email: 'office.glen-metals.example' },
  23: { Terms: '300' },
  71: { Email: 'office(at)lake-freight.example' },
  117: { Terms: '450' },
});

export const NOVEMBER = delivery('suppliers_2026_11.csv', 206, {
  ...LASTING,
  117: { Terms: '450' },
  203: MISSPELT,
  205: { Terms: '600' },
});
