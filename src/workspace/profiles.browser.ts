import { outdatedProfiles } from './profile-retention';
import type { ProfileRecord } from './records';
import { storage } from './storage.browser';

export const readProfile = (id: string): Promise<ProfileRecord | undefined> => storage.profiles.get(id);

/** A flow's, the newest first. */
export const profilesOf = (flowId: string): Promise<ProfileRecord[]> =>
  storage.profiles.where({ flowId }).reverse().sortBy('startedAt');

/** The newest that were made, of the flows that `isListed`. */
export const listProfiles = (isListed: (flowId: string) => boolean, most: number): Promise<ProfileRecord[]> =>
  storage.profiles
    .orderBy('startedAt')
    .reverse()
    .filter(({ flowId, waiting }) => !waiting && isListed(flowId))
    .limit(most)
    .toArray();

/** Of any flow: the newest replaced file whose profile is to be made unasked. */
export const nextWaitingProfile = (): Promise<ProfileRecord | undefined> =>
  storage.profiles
    .orderBy('startedAt')
    .reverse()
    .filter(({ waiting }) => waiting?.isPutOff === false)
    .first();

/** A record that has gone meanwhile stays gone. */
export const updateProfile = (id: string, changes: Partial<ProfileRecord>): Promise<unknown> =>
  storage.profiles.where({ id }).modify((record) => void Object.assign(record, changes));

/** Stores a record, and lets go of what it makes too old. `sources` are the names that its flow has now. */
export function saveProfile(record: ProfileRecord, sources: string[]): Promise<void> {
  return storage.transaction('rw', storage.profiles, async () => {
    await storage.profiles.put(record);
    const { gone, withoutLists } = outdatedProfiles(await profilesOf(record.flowId), sources);
    await storage.profiles.bulkDelete(gone.map(({ id }) => id));
    await storage.profiles.bulkPut(withoutLists.map((old) => ({ ...old, valueLists: undefined })));
  });
}
