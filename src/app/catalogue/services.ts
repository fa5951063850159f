import type { Entry } from '../../catalogue/entry';
import { dqService } from '../../nodes/dq-service';
import { BUILT_INS } from '../../services/built-in';
import { serviceNode } from '../services/node/adding';

/** The built-in services as entries of the catalogue, for rows that have these columns. */
export const serviceEntries = (columns: readonly string[]): Entry[] =>
  BUILT_INS.map((service) => ({
    id: service.name,
    title: service.label,
    group: 'Services that check and cleanse',
    kind: dqService.kind,
    words: service.name,
    description: service.description,
    blanks: [{ key: 'column', label: 'Column', type: 'column' }],
    async make({ column }) {
      const { name: _, ...keys } = serviceNode(service, columns, String(column));
      return keys;
    },
  }));
