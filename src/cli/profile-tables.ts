import { connectFor } from '../api/gateway';
import { SluiceError } from '../errors/sluice-error';
import { connectionProblem } from '../nodes/in-database';
import type { SourceNode } from '../nodes/source';
import { openSource, type Profiled, profileSteps } from '../profile/table';
import { withCopies } from '../run/databases/copies';
import type { Job } from '../run/jobs/job';
import { cellLimit } from './data-files';
import { type GatewayFlags, gatewayOf } from './options';

/** Profiles tables of one database, as of one moment. */
export async function profileTables(
  tables: string[],
  { connection, maxCells, ...flags }: GatewayFlags & { connection: string; maxCells: number },
  job: Job,
): Promise<Profiled[]> {
  if (connectionProblem(connection))
    throw new SluiceError({
      cause: '--connection takes the name of a property.',
      remedy: 'Give the address to that property.',
    });
  const nodes = [...new Set(tables)].map((table) => ({ name: table, kind: 'source', connection, table }));
  const noFile = (): never => {
    throw new Error('every source is a table');
  };
  const copies = await withCopies({ nodes }, { source: noFile }, connectFor(gatewayOf(flags)), job);
  const profiled: Profiled[] = [];
  for (const node of nodes as SourceNode[])
    profiled.push(
      await profileSteps(() => openSource(node, copies, connection, job), cellLimit(maxCells), 1 / nodes.length, job),
    );
  return profiled;
}
