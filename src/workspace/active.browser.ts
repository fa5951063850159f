import { browserStore } from './browser-store.browser';
import type { ProjectAccess } from './project/calls';
import { ProjectClient } from './project/client.browser';
import { withOwnCopies } from './project/own-copies.browser';
import { projectStore } from './project/store.browser';
import type { Store } from './store';

/** Set where the work is kept in a project folder. */
export let project: ProjectAccess | undefined;

export let store: Store = browserStore;

/** The page and the engine's worker each call it before their first use of `store`, or never. */
export function keepInProject(access: ProjectAccess): void {
  project = access;
  store = withOwnCopies(projectStore(new ProjectClient(access.token)));
}

/** For a sentence that says where the work is. */
export const storeNoun = (): string => (project ? 'project' : 'browser');
