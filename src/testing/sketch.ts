import fc from 'fast-check';
import { emptyFlow, type Flow } from '../flow/flow';
import type { FlowNode } from '../nodes/kind';

const KINDS: Record<string, string> = { s: 'source', r: 'not-null', k: 'foreign-key', f: 'filter', t: 'target' };

/**
 * A flow from paths such as `s>r1>t`. A name's first letter is its kind: source, rule, foreign key, filter or target.
 * `k@s2` is a foreign key that looks in `s2`.
 */
export function sketch(...paths: string[]): Flow {
  const nodes = new Map<string, FlowNode>();
  for (const path of paths) {
    let from: string | undefined;
    for (const [name = '', parent] of path.split('>').map((part) => part.split('@'))) {
      const references = parent && { references: { node: parent, columns: ['ID'] } };
      const node = { name, kind: KINDS[name.charAt(0)] ?? '', ...(from && { from }), ...references };
      nodes.set(name, nodes.get(name) ?? node);
      from = name;
    }
  }
  return { ...emptyFlow('Sketch'), nodes: [...nodes.values()] };
}

/** The path to each node that feeds no other, as `sketch` takes them. */
export function pathsOf({ nodes }: Flow): string[] {
  const spell = ({ name, from }: FlowNode): string => {
    const input = nodes.find((node) => node.name === from);
    return input ? `${spell(input)}>${name}` : name;
  };
  return nodes
    .filter(({ name }) => !nodes.some(({ from }) => from === name))
    .map(spell)
    .sort();
}

const nodePlan = fc.record({ letter: fc.constantFrom('s', 'r', 'r', 'r', 'f', 't'), input: fc.nat() });

/** Drafts with branches and loose ends, and no loop. */
export const anyFlow: fc.Arbitrary<Flow> = fc
  .array(nodePlan, { minLength: 1, maxLength: 24, size: 'max' })
  .map((plans) => {
    const nodes: FlowNode[] = [];
    for (const [index, { letter, input }] of plans.entries()) {
      const feeders = nodes.filter(({ kind }) => kind !== 'target');
      const from = letter === 's' ? undefined : feeders[input % (feeders.length + 1)]?.name;
      nodes.push({ name: `${letter}${index}`, kind: KINDS[letter] ?? '', ...(from && { from }) });
    }
    return { ...emptyFlow('Any'), nodes };
  });
