import { create } from 'zustand';
import { type Problem, problemOf } from '../../errors/sluice-error';
import { keepInProject } from '../../workspace/active.browser';
import type { ProjectAccess, ProjectCalls } from '../../workspace/project/calls';
import { ProjectClient, tellOfChange } from '../../workspace/project/client.browser';

const KEY = 'sluice-project';
const LOOK_EVERY = 1500;

/** `lost` is set while the project cannot be reached. */
export const useConnection = create<{ lost?: Problem }>()(() => ({}));

export const rememberedProject = (): ProjectAccess | undefined =>
  (JSON.parse(localStorage.getItem(KEY) ?? 'null') as ProjectAccess | null) ?? undefined;

/** It outlasts the tab, so that a bookmark opens the project. */
export function rememberProject(access: ProjectAccess | null): void {
  if (access) localStorage.setItem(KEY, JSON.stringify(access));
  else localStorage.removeItem(KEY);
}

/** Notices what colleagues, schedules and the command line have done. */
async function watch(calls: ProjectCalls): Promise<never> {
  for (let last: string | undefined; ;) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY));
    if (document.hidden) continue;
    const now = await calls.stamp().catch((error: unknown) => useConnection.setState({ lost: problemOf(error) }));
    if (now && useConnection.getState().lost) useConnection.setState({ lost: undefined });
    if (now && now !== last) tellOfChange();
    last = now ?? undefined;
  }
}

export function chooseStore(): void {
  const access = rememberedProject();
  if (!access) return;
  keepInProject(access);
  void watch(new ProjectClient(access.token).calls());
}
