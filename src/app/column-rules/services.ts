import { sameName } from '../../expression/column';
import type { Suggestion } from '../../profile/types';
import { engine } from '../engine/client';
import { serviceNode } from '../services/node/adding';
import { flowRef } from '../state/flow-store';
import { likelyServices } from './likely-services';

const SAMPLE = 100;

/** The built-in services that suit a column, counted on the rows after a node. */
export async function servicesFor(column: string, after: string): Promise<Suggestion[]> {
  const of = flowRef();
  const table = { of, node: after };
  // The first column is the row's number.
  const [, ...columns] = (await engine().shape(table, {})).columns;
  const place = columns.findIndex((name) => sameName(name, column)) + 1;
  const rows = await engine().page(table, { filters: [{ column: place, test: 'filled' }] }, 0, SAMPLE);
  const values = rows.map(({ cells }) => cells[place] ?? '');
  const services = await likelyServices(column, values);
  if (services.length === 0) return [];
  const nodes = services.map((service) => serviceNode(service, columns, column));
  const effects = await engine().tryRules(of, after, nodes, { limit: 0 });
  return services.flatMap(({ label, description }, i) => {
    const [node, effect] = [nodes[i], effects[i]];
    if (!node || !effect || 'cause' in effect || effect.isWaiting) return [];
    const words = `Check and cleanse: ${label}`;
    return { node, column, words, reason: description, rejects: effect.failed, isFounded: true };
  });
}
