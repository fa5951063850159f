import { create } from 'zustand';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { copyNameOf } from '../../flow/source-files';
import { type InDatabase, isInDatabase } from '../../nodes/in-database';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { CopyFacts } from '../../workspace/records';
import { useFlow } from './flow-store';

type Copies = Record<string, CopyFacts>;

/** The open flow's copies of tables, by their files' names. */
export const useCopies = create<Copies>()(() => ({}));

export const copyFor = (node: FlowNode, copies = useCopies.getState()): CopyFacts | undefined =>
  copies[copyNameOf(node)];

export const useCopy = (node: FlowNode): CopyFacts | undefined => useCopies((copies) => copyFor(node, copies));

/** The sources of which the browser has only the first rows. */
export const samplesIn = ({ nodes }: Flow, copies = useCopies.getState()): (FlowNode & InDatabase)[] =>
  nodes.filter(isInDatabase).filter((node) => hasRole(node, 'source') && copyFor(node, copies)?.isPartial);

/** The nodes whose counts rest on a sample, since their rows come from one or are looked up in one. */
export function countedOnSample(flow: Flow, copies = useCopies.getState()): string[] {
  const [samples, graph] = [samplesIn(flow, copies), new Graph(flow)];
  const restsOn = (node: FlowNode): boolean =>
    samples.some((sample) => sample === node || graph.needs(node).has(sample));
  return flow.nodes.filter(restsOn).map(({ name }) => name);
}

export function useIsSample(name = ''): boolean {
  const copies = useCopies();
  return useFlow(({ flow }) => countedOnSample(flow, copies).includes(name));
}
