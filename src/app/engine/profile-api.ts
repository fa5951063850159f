import { nextWaitingProfile } from '../../workspace/profiles.browser';
import type * as jobs from './profile-jobs';
import type * as replaced from './profile-replaced';
import type { ProfileApi } from './protocol';

const loaded = (): Promise<typeof jobs> => import('./profile-jobs');
const loadedReplaced = (): Promise<typeof replaced> => import('./profile-replaced');

// An earlier tab may have ended before it had profiled a replaced file.
nextWaitingProfile()
  .then(async (record) => record && (await loadedReplaced()).profileWhenIdle())
  .catch(console.warn);

/** The profiler is loaded on first use. */
export const profileApi: ProfileApi = {
  rulesFor: async (...asked) => (await loaded()).rulesForColumn(...asked),
  profile: async (...asked) => (await loaded()).profileAndStore(...asked),
  keepReplaced: async (...asked) => (await loadedReplaced()).keepReplaced(...asked),
  profileWaiting: async (...asked) => (await loadedReplaced()).profileWaiting(...asked),
  compareProfiles: async (...asked) => (await import('./profile-comparison')).compareStored(...asked),
  cancelProfile: async () => (await loaded()).cancelProfile(),
  isCurrent: async (...asked) => (await loaded()).isCurrent(...asked),
  suggest: async (...asked) => (await loaded()).suggest(...asked),
  relationships: async (...asked) => (await loaded()).relationships(...asked),
  profileFile: async (...asked) => (await loaded()).profileFile(...asked),
};
