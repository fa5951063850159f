import { isCancellation, problemOf } from '../../errors/sluice-error';
import { isInDatabase } from '../../nodes/in-database';
import { hasRole } from '../../nodes/registry';
import { agreeToCopies } from '../../workspace/consents.browser';
import { tableUsesOf } from '../../workspace/table-uses';
import { engine } from '../engine/client';
import type { TableNode } from '../engine/copies';
import type { FlowRef, Supplied } from '../engine/requests';
import { settledForCopies } from '../services/run/question';
import { flowRef } from '../state/flow-store';
import { noticeCopies } from '../state/open-flow';
import { notify } from '../ui/notices';
import { addressesFor } from './addresses';

const renew = (id: string, nodes: TableNode[], supplied: Supplied): Promise<void> =>
  engine().renewCopies(id, nodes, supplied).finally(noticeCopies);

/** For nodes of the open flow, which may be someone else's, so the user is asked first. */
export async function refreshCopies(nodes: TableNode[]): Promise<void> {
  const { id, flow } = flowRef();
  await renew(id, nodes, await settledForCopies({ id, flow: { ...flow, nodes } }));
}

/** For a table that the user has just chosen, which is their consent. */
export async function copyChosen(node: TableNode): Promise<void> {
  const [{ id }, supplied] = [flowRef(), await addressesFor([node])];
  await agreeToCopies(id, tableUsesOf({ nodes: [node] }, supplied));
  await renew(id, [node], supplied);
}

/** The run has renewed its sources' copies. It never rejects, since the load stands. */
export async function renewAfterRun({ id, flow }: FlowRef, supplied: Supplied): Promise<void> {
  const targets = flow.nodes.filter(isInDatabase).filter((node) => hasRole(node, 'target'));
  if (targets.length === 0) return;
  await engine()
    .renewLoaded(id, targets, supplied)
    .finally(noticeCopies)
    .catch((error: unknown) => {
      const why = isCancellation(error) ? '' : ` ${problemOf(error).cause}`;
      notify({
        text: `The load stands, but live counts still go by the tables as they were before it.${why} Press Refresh in the target.`,
      });
    });
}
