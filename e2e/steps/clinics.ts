const REGIONS = ['north', 'south', 'east', 'west'];

function clinic(id: number): string {
  const zip = [10, 20, 30].includes(id) ? `35x${id}` : 35_000 + (id % 50);
  return [id, zip, REGIONS[id % 4], [40, 50].includes(id) ? '' : 10 + (id % 40)].join();
}

/** 200 rows. Those with the IDs 10, 20 and 30 have a bad zip, and 40 and 50 have no beds. */
export const CLINICS = {
  name: 'clinics.csv',
  content: ['ID,Zip,Region,Beds', ...Array.from({ length: 200 }, (_, index) => clinic(index + 1))].join('\n'),
};
