import { isMatch } from '../../errors/wording';
import { dqService } from '../../nodes/dq-service';
import type { NodeKind } from '../../nodes/kind';
import { KINDS } from '../../nodes/registry';
import { verify } from '../../nodes/verify';
import type { Service } from '../../services/lookup';
import { ruleTitleOf, titleOf, VERIFIERS } from '../services/node/adding';

/** What the list of nodes offers: a kind, or a rule or a service node with its service chosen. */
export interface Addable {
  kind: NodeKind;
  service?: Service;
  label: string;
  help: string;
}

const EVERY_KIND = KINDS.map((kind): Addable => ({ kind, label: kind.label, help: kind.help }));

/** What has every word in its name or, if nothing has, in its help. The services are listed only in a search. */
export function nodesMatching(query: string, services: readonly Service[]): Addable[] {
  if (query.trim() === '') return EVERY_KIND;
  const all = [
    ...EVERY_KIND,
    ...VERIFIERS.map((service) => ({ kind: verify, service, label: ruleTitleOf(service), help: verify.help })),
    ...services.map((service) => ({
      kind: dqService,
      service,
      label: titleOf(service),
      help: service.description ?? '',
    })),
  ];
  const having = (textOf: (entry: Addable) => string): Addable[] =>
    all.filter((entry) => isMatch(textOf(entry), query));
  const named = having(({ label, kind, service }) => `${label} ${service?.name ?? `${kind.kind} ${kind.prefix}`}`);
  return named.length > 0 ? named : having(({ label, kind, help }) => `${label} ${kind.group} ${help}`);
}
