import { reasonOf } from '../../errors/omission';
import { printExpression } from '../../expression/print';
import type { Expr } from '../../expression/tree';
import type { About } from '../about';

/** A node without its wire. A foreign key's `references.node` is a table's name. */
export type UnwiredRule = { kind: string; name?: string } & Record<string, unknown>;

/** One rule of a contract: a node, a reason why it has none, or a reason why its node is switched off. */
export interface ContractFinding {
  label: string;
  rule?: UnwiredRule;
  reason?: string;
  about?: About;
}

export const condition = (expr: Expr): UnwiredRule => ({ kind: 'condition', where: printExpression(expr) });

/** The finding for what `read` gives, or for why it cannot. */
export async function attempt(label: string, read: () => UnwiredRule | Promise<UnwiredRule>): Promise<ContractFinding> {
  try {
    const { caveat, ...rule } = await read();
    if (typeof caveat !== 'string') return { label, rule };
    return { label, rule: { ...rule, enabled: false }, reason: `${caveat} It is in the flow, switched off.` };
  } catch (error) {
    return { label, reason: reasonOf(error) };
  }
}
