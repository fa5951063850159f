import { SluiceError } from '../../errors/sluice-error';
import { connectionProblem, isInDatabase } from '../../nodes/in-database';
import type { Supplied } from '../engine/requests';
import { serverAccess } from '../environment/server';
import { settingNamed } from '../environment/values';
import { ask } from '../ui/dialogs';
import { connections } from './connections';
import { NO_SERVER } from './refusals';

async function askFor(name: string): Promise<void> {
  const { ConnectionDialog } = await import('./ConnectionDialog');
  const saved = await ask<string>((answer) => <ConnectionDialog name={name} isNeeded onClose={answer} />);
  if (saved === undefined) throw new DOMException('The user said no', 'AbortError');
}

/** What it takes to reach the databases of these nodes. The user is asked for a connection or a password that is lacking. */
export async function addressesFor(nodes: readonly object[]): Promise<Supplied> {
  const names = [...new Set(nodes.filter(isInDatabase).map(({ connection }) => connection))];
  if (names.length === 0) return { properties: {}, parameters: {} };
  const server = await serverAccess();
  const [problem] = server ? names.flatMap((name) => connectionProblem(name) ?? []) : [NO_SERVER];
  if (problem) throw new SluiceError(problem);
  for (const name of names) if (!connections().some((one) => one.name === name && one.isReady)) await askFor(name);
  const properties = Object.fromEntries(names.map((name) => [name, settingNamed(name)?.value ?? '']));
  return { properties, parameters: {}, server };
}
