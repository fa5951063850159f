import type * as jobs from './profile-jobs';
import type { ProfileApi } from './protocol';

const loaded = (): Promise<typeof jobs> => import('./profile-jobs');

/** The profiler is loaded on first use. */
export const profileApi: ProfileApi = {
  rulesFor: async (...asked) => (await loaded()).rulesForColumn(...asked),
  profile: async (...asked) => (await loaded()).profileAndStore(...asked),
  cancelProfile: async () => (await loaded()).cancelProfile(),
  isCurrent: async (...asked) => (await loaded()).isCurrent(...asked),
  suggest: async (...asked) => (await loaded()).suggest(...asked),
  relationships: async (...asked) => (await loaded()).relationships(...asked),
  profileFile: async (...asked) => (await loaded()).profileFile(...asked),
};
