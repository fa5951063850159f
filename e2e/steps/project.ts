import { test as base } from '@playwright/test';
import { TestProject } from '../../src/testing/served-project';

/** With `store: 'project'`, the page is one that has been given the address of a server with an empty project. */
export const test = base.extend<{ store: 'browser' | 'project'; served: TestProject; project?: TestProject }>({
  store: ['browser', { option: true }],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async served({}, provide) {
    const served = new TestProject();
    await provide(served);
    await served.end();
  },
  project: async ({ store, served }, provide) => provide(store === 'project' ? await served.start() : undefined),
  baseURL: ({ baseURL, project }, provide) => provide(project ? `${project.origin}/` : baseURL),
  storageState: ({ project }, provide) => {
    const localStorage = [{ name: 'sluice-project', value: JSON.stringify(project && accessTo(project)) }];
    return provide(project && { cookies: [], origins: [{ origin: project.origin, localStorage }] });
  },
});

export const accessTo = ({ token, path }: TestProject) => ({ token, path });

/** Declares the same tests for each store. */
export function inBothStores(declare: () => void): void {
  for (const store of ['browser', 'project'] as const)
    test.describe(`kept in the ${store}`, () => {
      test.use({ store });
      declare();
    });
}
