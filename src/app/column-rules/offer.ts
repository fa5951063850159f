import { create } from 'zustand';
import { Graph } from '../../flow/graph';
import type { Slot } from '../../flow/wiring';
import { useFlow } from '../state/flow-store';
import { usualSlot } from './placing';

/** A column whose rules are on offer. */
export interface Offer {
  column: string;
  /** Where the chosen rule goes. */
  slot: Slot & { from: string };
  /** The part of the screen that the list opens beside. */
  beside: DOMRect;
  /** What gets the focus back. */
  opener: Element | null;
}

export const useOffer = create<{ offer?: Offer }>()(() => ({}));

export function offerRules(column: string, { from, to }: Slot, beside: DOMRect, opener = document.activeElement): void {
  if (from !== undefined) useOffer.setState({ offer: { column, slot: { from, to }, beside, opener } });
}

/** Offers rules for a column of a node's rows, at the usual place. */
export function offerRulesAt(column: string, name: string, anchor: Element, opener = anchor): void {
  const graph = new Graph(useFlow.getState().flow);
  const node = graph.find(name);
  if (node) offerRules(column, usualSlot(graph, node), anchor.getBoundingClientRect(), opener);
}

export const closeOffer = (): void => useOffer.setState({ offer: undefined });
