import type { ProfileRecord } from './records';
import { storage } from './storage.browser';

export const readProfile = (id: string): Promise<ProfileRecord | undefined> => storage.profiles.get(id);

/** A flow's, the newest first. */
export const profilesOf = (flowId: string): Promise<ProfileRecord[]> =>
  storage.profiles.where({ flowId }).reverse().sortBy('startedAt');

/** The newest, of the flows that `isListed`. */
export const listProfiles = (isListed: (flowId: string) => boolean, most: number): Promise<ProfileRecord[]> =>
  storage.profiles
    .orderBy('startedAt')
    .reverse()
    .filter(({ flowId }) => isListed(flowId))
    .limit(most)
    .toArray();

export const saveProfile = (record: ProfileRecord): Promise<string> => storage.profiles.put(record);
