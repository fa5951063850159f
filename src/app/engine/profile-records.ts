import { SluiceError } from '../../errors/sluice-error';
import type { CellLimit } from '../../files/limits';
import { hasRole } from '../../nodes/registry';
import type { OnColumns } from '../../profile/columns';
import { profileSteps } from '../../profile/table';
import { type ColumnProfile, DEFAULT_MAX_CELLS, type TableProfile, type ValueList } from '../../profile/types';
import type { Job } from '../../run/jobs/job';
import { profilesOf, readProfile, saveProfile } from '../../workspace/profiles.browser';
import type { ProfileRecord } from '../../workspace/records';
import type { Input } from './profile-input';
import type { ProfileOptions } from './protocol';
import type { FlowRef } from './requests';

export type Completed = ProfileRecord & { profile: TableProfile };

export const cellLimitOf = ({ maxCells = DEFAULT_MAX_CELLS }: ProfileOptions): CellLimit => ({
  cells: maxCells,
  remedy: 'Raise the cell limit, or split the file.',
});

export const withoutList = (column: ColumnProfile): ColumnProfile => ({ ...column, valueList: undefined });

/** A table's profile as a record holds it, with the lists of values apart. */
export async function measured(
  input: Input,
  limit: CellLimit,
  job: Job,
  onColumns?: OnColumns,
): Promise<Pick<ProfileRecord, 'status' | 'profile' | 'valueLists'>> {
  const { profile } = await profileSteps(
    () => input.open(job),
    limit,
    1,
    job,
    (columns) => onColumns?.(columns.map(withoutList)),
  );
  const lists = new Blob([JSON.stringify(profile.columns.map(({ valueList }) => valueList))]);
  return {
    status: 'completed',
    profile: { ...profile, columns: profile.columns.map(withoutList) },
    valueLists: await new Response(lists.stream().pipeThrough(new CompressionStream('gzip'))).blob(),
  };
}

export async function withValueLists({ profile, valueLists }: Completed): Promise<TableProfile> {
  if (!valueLists) return profile;
  const unpacked = new Response(valueLists.stream().pipeThrough(new DecompressionStream('gzip')));
  const lists = (await unpacked.json()) as (ValueList | null)[];
  return { ...profile, columns: profile.columns.map((column, i) => ({ ...column, valueList: lists[i] ?? undefined })) };
}

/** The profiles of that very input that have all their figures. */
export async function storedFor(flowId: string, { identity }: Input): Promise<ProfileRecord[]> {
  return (await profilesOf(flowId)).filter(({ input, valueLists }) => input === identity && valueLists);
}

export const storeProfile = ({ flow }: FlowRef, record: ProfileRecord): Promise<void> =>
  saveProfile(
    record,
    flow.nodes.filter((node) => hasRole(node, 'source')).map(({ name }) => name),
  );

export async function completed(id: string): Promise<Completed> {
  const record = await readProfile(id);
  if (record?.profile) return { ...record, profile: record.profile };
  throw new SluiceError({ cause: 'That profile failed, or is no longer stored.', remedy: 'Profile the table again.' });
}
