import { listed, shortened } from '../../errors/wording';
import type { Exception } from '../../nodes/exceptions';

/** "id is 7 and height is 231". */
export const rowInWords = (row: Exception['row'], most = 4): string =>
  listed(
    Object.entries(row).map(([name, cell]) => `${name} is ${cell === '' ? 'empty' : shortened(String(cell), 60)}`),
    'and',
    most,
  );
