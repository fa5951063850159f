import { combine } from './combine';
import { condition } from './condition';
import { consistent } from './consistent';
import { correction } from './correction';
import { dateFormat } from './date-format';
import { derive } from './derive';
import { dqService } from './dq-service';
import { filter } from './filter';
import { foreignKey } from './foreign-key';
import { governCall } from './govern-call';
import type { FlowNode, NodeKind, StepKind } from './kind';
import { lookup } from './lookup';
import { match } from './match';
import { notNull } from './not-null';
import { oneOf } from './one-of';
import { pattern } from './pattern';
import { range } from './range';
import { reconcile } from './reconcile';
import { source } from './source';
import type { Stewarded } from './stewardship';
import { tableCheck } from './table-check';
import { target } from './target';
import { typedTable } from './typed-table';
import { uniqueKey } from './unique-key';
import { verify } from './verify';

/** Every kind of node, in the palette's order. */
export const KINDS: readonly NodeKind[] = [
  notNull,
  uniqueKey,
  foreignKey,
  condition,
  range,
  pattern,
  oneOf,
  dateFormat,
  consistent,
  verify,
  reconcile,
  tableCheck,
  filter,
  derive,
  lookup,
  match,
  combine,
  correction,
  dqService,
  governCall,
  source,
  typedTable,
  target,
];

const byName = new Map(KINDS.map((kind) => [kind.kind, kind]));

export function kindOf(node: Pick<FlowNode, 'kind'>): NodeKind {
  const kind = byName.get(node.kind);
  if (!kind) throw new Error(`no kind ${node.kind}`);
  return kind;
}

export const hasRole = (node: FlowNode, role: NodeKind['role']): boolean => kindOf(node).role === role;

/** A condition that looks at the day of the run measures how timely the rows are. */
export function dimensionOf(node: FlowNode & Stewarded): string | undefined {
  const usual = /\b(SYSDATE|CURRENT_DATE|CURRENT_TIMESTAMP)\b/i.test(JSON.stringify([node.where, node.rejectWhere]))
    ? 'Timeliness'
    : kindOf(node).dimension;
  return node.dimension?.trim() || usual;
}

export const isEnabled = (node: FlowNode): boolean => node.enabled !== false;

export function stepKindOf(node: Pick<FlowNode, 'kind'>): StepKind | undefined {
  const kind = kindOf(node);
  return kind.role === 'step' ? kind : undefined;
}

export const callsOut = (node: FlowNode): boolean => stepKindOf(node)?.callsOut?.(node) ?? false;

export const gathers = (node: Pick<FlowNode, 'kind'>): boolean => stepKindOf(node)?.gathers !== undefined;

/** The role that decides where a node is placed: one whose rows are its own stands as a source does. */
export const placeOf = (node: Pick<FlowNode, 'kind'>): NodeKind['role'] =>
  stepKindOf(node)?.makesRows ? 'source' : kindOf(node).role;

export const takesRows = (node: Pick<FlowNode, 'kind'>): boolean => placeOf(node) !== 'source';

/** Whether rows begin at it, so that it lacks no wire. */
export const startsPath = (node: FlowNode): boolean =>
  hasRole(node, 'source') || (node.from === undefined && stepKindOf(node)?.needsNoInput === true);
