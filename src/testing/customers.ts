// A made-up list of customers whose duplicates are known, with households that share a surname, an address and a phone.

export const CUSTOMER_COLUMNS = ['first_name', 'surname', 'street', 'postcode', 'town', 'phone', 'born'];

interface Options {
  seed?: number;
  /** The share of the rows that repeat an earlier customer. */
  duplicates?: number;
  /** The share of the rows that are in one town. */
  inCapital?: number;
}

const SYLLABLES =
  'al ber cor dan el fen gar hol is jan kel lor mar nes ol pet quin ros sam tor ul ven wil yor zan'.split(' ');
const WAYS = ['Street', 'Road', 'Avenue', 'Lane'];
const SHORT_WAYS: Record<string, string> = { Street: 'St', Road: 'Rd', Avenue: 'Ave', Lane: 'Ln' };

function nameOf(number: number): string {
  let name = '';
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    name += SYLLABLES[rest % SYLLABLES.length];
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** CSV lines with a header. The first column, `truth`, is alike for the rows of one customer. */
export function customers(count: number, { seed = 1, duplicates = 0.05, inCapital = 0 }: Options = {}): string[] {
  let state = seed * 7919;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (limit: number): number => Math.floor(random() * limit);
  const mostlyLow = (limit: number): number => Math.floor(random() ** 3 * limit);
  const digits = (length: number): string => String(below(10 ** length)).padStart(length, '0');
  const day = (): string => new Date(below(25_000) * 86_400_000 - 1e12).toISOString().slice(0, 10);

  function customer(neighbour?: string[]): string[] {
    const firstName = nameOf(mostlyLow(600));
    if (neighbour && neighbour[0] !== firstName && random() < 0.15)
      return [firstName, ...neighbour.slice(1, -1), day()];
    const town = random() < inCapital ? 0 : mostlyLow(900);
    const street = `${1 + mostlyLow(200)} ${nameOf(mostlyLow(9000))} ${WAYS[below(WAYS.length)]}`;
    const postcode = String(10_000 + town * 90 + below(town === 0 ? 90 : 6));
    return [
      firstName,
      nameOf(600 + mostlyLow(40_000)),
      street,
      postcode,
      `${nameOf(town)}ton`,
      `0${digits(3)} ${digits(6)}`,
      day(),
    ];
  }

  function retyped(cell: string): string {
    const [roll, place] = [random(), 1 + below(cell.length - 2)];
    if (roll < 0.06) return '';
    if (roll < 0.11) return cell.slice(0, place) + cell.slice(place + 1);
    if (roll < 0.15) return cell.slice(0, place) + cell.charAt(place + 1) + cell.charAt(place) + cell.slice(place + 2);
    return roll < 0.3 ? cell.replace(/\w+$/, (way) => SHORT_WAYS[way] ?? way).toUpperCase() : cell;
  }

  const [known, lines] = [[] as string[][], [['truth', ...CUSTOMER_COLUMNS].join(',')]];
  while (lines.length <= count) {
    const again = random() < duplicates && known.length > 0 ? below(known.length) : undefined;
    const cells = again === undefined ? customer(known.at(-1)) : known[again]!.map(retyped);
    lines.push([again ?? known.push(cells) - 1, ...cells].join(','));
  }
  return lines;
}
