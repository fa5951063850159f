import { create } from 'zustand';
import { type ServerFeatures, standIn, tokenIn } from '../../server/api';
import { type ServerClient, serverClient } from '../../server/client';
import { project } from '../../workspace/active.browser';
import type { ServerAccess } from '../../workspace/consents.browser';
import { chooseStore, rememberedProject, rememberProject } from '../project/connection';
import { notify, withdraw } from '../ui/notices';

const TOKEN_KEY = 'sluice-token';
const LOST =
  'The Sluice server has stopped, or has a new address. Open the address that it printed last. Until then, this browser makes calls by itself.';

/** `offer` is set while `sluice serve` is there and accepts this tab's token. */
export const useServer = create<{ offer?: ServerFeatures }>()(() => ({}));

const tokenOfTab = (): string => project?.token ?? sessionStorage.getItem(TOKEN_KEY) ?? '';

export const server = (): ServerClient => serverClient(location.origin, tokenOfTab());

/** Asks anew each time, since the server may have stopped. */
export async function serverAccess(): Promise<ServerAccess | undefined> {
  const token = tokenOfTab();
  if (!token) return undefined;
  const offer = await server()
    .offer()
    .catch(() => undefined);
  useServer.setState({ offer });
  if (offer) withdraw(LOST);
  else if (!project) notify({ text: LOST, isProblem: true });
  const places = Object.fromEntries(offer?.connections.map(({ name, place }) => [standIn(name), place]) ?? []);
  return offer && { token, hasPython: offer.python !== null, places };
}

/** Moves the token from the address to this tab's own storage. That of a project goes to the browser's too. */
async function takeToken(): Promise<boolean> {
  const token = tokenIn(location.hash);
  if (token === undefined) return false;
  sessionStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname + location.search);
  const about = await serverClient(location.origin, token)
    .project()
    .catch(() => undefined);
  if (about !== undefined) rememberProject(about && { ...about, token });
  return true;
}

/** Settles once it is known where the work is kept. After a restart, a new token may be pasted into the same tab. */
export async function followServer(): Promise<void> {
  await takeToken();
  chooseStore();
  void serverAccess();
  addEventListener('hashchange', async () => {
    if (!(await takeToken())) return;
    if (rememberedProject()?.token === project?.token) await serverAccess();
    else location.reload();
  });
}
