import { sameName } from '../../expression/column';
import { dqService } from '../../nodes/dq-service';
import { verify } from '../../nodes/verify';
import { subjectOf } from '../../services/lookup';
import type { Suggestion } from '../../profile/types';
import { engine } from '../engine/client';
import { serviceNode } from '../services/node/adding';
import { flowRef } from '../state/flow-store';
import { likelyServices } from './likely-services';

const SAMPLE = 100;

/** The built-in services that suit a column, each as a rule and then to cleanse, counted on the rows after a node. */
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
  const offers = services.flatMap((service) =>
    [
      {
        kind: verify,
        words: `${column} is a valid ${subjectOf(service)}`,
        reason: 'Only checks, beside the other rules',
      },
      { kind: dqService, words: `Check and cleanse: ${service.label}`, reason: service.description },
    ].map(({ kind, ...about }) => ({ ...about, node: serviceNode(kind, service, columns, column) })),
  );
  const effects = await engine().tryRules(
    of,
    after,
    offers.map(({ node }) => node),
    { limit: 0 },
  );
  return offers.flatMap((offer, i) => {
    const effect = effects[i];
    if (!effect || 'cause' in effect || effect.isWaiting) return [];
    return { ...offer, column, rejects: effect.failed, isFounded: true, evidence: 0 };
  });
}
