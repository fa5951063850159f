import type { DecimalMark } from '../../../expression/column';
import { bareNumberPattern } from '../../../expression/formats/number-reader';
import { plainNumber } from '../../../expression/literals';
import type { Mend } from '../define';
import type { Values } from '../service';

const READS_BOTH_WAYS = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** Reads a number under one mark, and gives it with a point. Its decimals stay, as in 12.50. */
function readerFor(mark: DecimalMark): (text: string) => string | undefined {
  const [pattern, grouping] = [new RegExp(`^${bareNumberPattern(mark)}$`, 'u'), new RegExp(`[^-+\\deE${mark}]`, 'g')];
  return (text) => {
    if (!pattern.test(text)) return undefined;
    const bare = text.replace(grouping, '').replace(',', '.');
    const plain = plainNumber(bare);
    const decimals = /\.\d+$/.exec(bare)?.[0];
    return plain && decimals ? plain.replace(/\..*/, '') + decimals : plain;
  };
}

export function numberMender({ decimal_mark: given, output_mark: written = '.' }: Values): Mend {
  const readers = (['.', ','] as const).filter((mark) => !given || mark === given).map(readerFor);
  return (text) => {
    const [first, second] = /[.,]/.test(text) ? readers.map((read) => read(text)) : [readers[0]?.(text)];
    if (first && second && first !== second) return { tag: 'AMBIGUOUS_NUMBER' };
    const number = first ?? second;
    // 1234e-3 must not become a spelling that is itself in doubt.
    const zero = !given && number && READS_BOTH_WAYS.test(number) ? '0' : '';
    return number && number.replace('.', written) + zero;
  };
}
