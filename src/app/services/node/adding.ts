import type { Added } from '../../../flow/copies';
import { emptyFlow, type Flow } from '../../../flow/flow';
import { nameByColumn } from '../../../flow/naming';
import type { Slot } from '../../../flow/wiring';
import type { FlowNode, NodeKind } from '../../../nodes/kind';
import { BUILT_INS } from '../../../services/built-in';
import { TEXT } from '../../../services/built-in/definitions/values';
import type { BuiltIn } from '../../../services/built-in/service';
import { isBuiltIn, type Service, subjectOf } from '../../../services/lookup';
import { withRule } from '../../column-rules/placing';
import { withChoice, withCopy, withInput } from './edits';

export const titleOf = (service: Service): string => (isBuiltIn(service) ? service.label : service.name);

/** "Valid IBAN", "Valid email address". */
export const ruleTitleOf = (service: BuiltIn): string => `Valid ${subjectOf(service)}`;

/** The services that judge a kind of value. Any text is valid text. */
export const VERIFIERS = BUILT_INS.filter((service) => service !== TEXT);

/** A node that puts `column` through a service. Its other inputs get the likely ones of `columns`. */
export function serviceNode(kind: NodeKind, service: Service, columns: readonly string[], column?: string): FlowNode {
  const input = service.inputColumns[0]?.name ?? '';
  const draft = { name: '', kind: kind.kind, service: service.name, ...withInput({}, service, input, column) };
  const [node = draft] = withChoice({ ...emptyFlow(''), nodes: [draft] }, draft, { service }, columns).nodes;
  return { ...node, name: node.inputs ? nameByColumn(node) : kind.prefix };
}

/** Adds a service where the rows have these `columns`. */
export function withService(
  flow: Flow,
  kind: NodeKind,
  service: Service,
  slot: Slot,
  columns: readonly string[],
): Added {
  const added = withRule(flow, serviceNode(kind, service, columns), slot);
  return { ...added, flow: withCopy(added.flow, service) };
}
