import type { Entry } from '../../catalogue/entry';
import { dqService } from '../../nodes/dq-service';
import type { NodeKind } from '../../nodes/kind';
import { verify } from '../../nodes/verify';
import { BUILT_INS } from '../../services/built-in';
import type { BuiltIn } from '../../services/built-in/service';
import { ruleTitleOf, serviceNode, VERIFIERS } from '../services/node/adding';

/** The built-in services as entries of the catalogue, for rows that have these columns: as rules, and then to cleanse. */
export function serviceEntries(columns: readonly string[]): Entry[] {
  const entryOf = (kind: NodeKind, service: BuiltIn, about: Pick<Entry, 'title' | 'group' | 'description'>): Entry => ({
    ...about,
    id: `${kind.kind} ${service.name}`,
    kind: kind.kind,
    words: service.name,
    blanks: [{ key: 'column', label: 'Column', type: 'column' }],
    async make({ column }) {
      const { name: _, ...keys } = serviceNode(kind, service, columns, String(column));
      return keys;
    },
  });
  return [
    ...VERIFIERS.map((service) =>
      entryOf(verify, service, {
        title: ruleTitleOf(service),
        group: 'Valid values',
        description: 'It only checks, and changes no cell. A value that could be cleansed passes.',
      }),
    ),
    ...BUILT_INS.map((service) =>
      entryOf(dqService, service, {
        title: service.label,
        group: 'Services that check and cleanse',
        description: service.description,
      }),
    ),
  ];
}
