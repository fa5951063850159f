import { foldCase } from '../../errors/wording';

export interface Option {
  value: string;
  /** Shown under the value. */
  help?: string;
}

export const asOptions = (values: readonly string[]): Option[] => values.map((value) => ({ value }));

/** The options that hold the query: the very same first, then those that start with it, then the rest. */
export function matchingOptions(options: readonly Option[], query: string): Option[] {
  const wanted = foldCase(query.trim());
  const rankOf = ({ value, help = '' }: Option): number => {
    const text = foldCase(value);
    const ways = [text === wanted, text.startsWith(wanted), text.includes(wanted), foldCase(help).includes(wanted)];
    return ways.indexOf(true);
  };
  return options.filter((option) => rankOf(option) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
}
