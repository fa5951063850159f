import type { Added } from '../../../flow/copies';
import { emptyFlow, type Flow } from '../../../flow/flow';
import { nameByColumn } from '../../../flow/naming';
import type { Slot } from '../../../flow/wiring';
import { dqService } from '../../../nodes/dq-service';
import type { FlowNode } from '../../../nodes/kind';
import { isBuiltIn, type Service } from '../../../services/lookup';
import { withRule } from '../../column-rules/placing';
import { withChoice, withCopy, withInput } from './edits';

export const titleOf = (service: Service): string => (isBuiltIn(service) ? service.label : service.name);

/** A node that puts `column` through a service. Its other inputs get the likely ones of `columns`. */
export function serviceNode(service: Service, columns: readonly string[], column?: string): FlowNode {
  const input = service.inputColumns[0]?.name ?? '';
  const draft = { name: '', kind: dqService.kind, service: service.name, ...withInput({}, service, input, column) };
  const [node = draft] = withChoice({ ...emptyFlow(''), nodes: [draft] }, draft, { service }, columns).nodes;
  return { ...node, name: node.inputs ? nameByColumn(node) : dqService.prefix };
}

/** Adds a service where the rows have these `columns`. */
export function withService(flow: Flow, service: Service, slot: Slot, columns: readonly string[]): Added {
  const added = withRule(flow, serviceNode(service, columns), slot);
  return { ...added, flow: withCopy(added.flow, service) };
}
