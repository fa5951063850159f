// These types are part of the package's API, so this file imports no other.
import type { Skipped } from '../files/skipped.js';

export type RunStatus = 'done' | 'warning' | 'error';

/** read + recycled + added = passed + rejected + filtered. */
export interface Account {
  read: number;
  recycled: number;
  added: number;
  passed: number;
  rejected: number;
  filtered: number;
  /** Rejected rows that were not recycled, because the source has them anew. */
  superseded: number;
  /** Rejected rows that were not recycled, because a person deleted them from the error table. */
  discarded: number;
}

export type ErrorCounts = Record<'new' | 'open' | 'fixed' | 'accepted' | 'closed', number>;

export interface TargetSummary extends Account {
  inserted: number;
  updated: number;
  /** Under `append`: the files that were left out, since the target has their rows. */
  skippedFiles?: string[];
  /** The lines of STATUS_NAME, by status. A run on Spark has none. */
  errors?: ErrorCounts;
  /** The first run that had this delivery. It is an earlier one for a rerun. */
  delivery?: number;
  /** E$ rows, by node. */
  violations: Record<string, number>;
  /** Those of `violations` that only warn. It is left out where there are none. */
  warnings?: Record<string, number>;
  /** Rows that passed because a NULL left the result unknown, by node. */
  unknown: Record<string, number>;
}

/** summary.json. */
export interface Summary {
  version: 1;
  flow: string;
  session: number;
  /** Local time, as `YYYY-MM-DD HH:MM:SS`. */
  ranAt: string;
  status: RunStatus;
  targets: Record<string, TargetSummary>;
  /** For each source that skipped anything: what. */
  skipped?: Record<string, Skipped>;
  /** For each node that finds duplicates: its groups, the rows in them, and how many of the groups wait for review. */
  duplicates?: Record<string, { groups: number; rows: number; doubtful: number }>;
  /** For each call that follows a target: the rules whose results it sent, those that lack a `governUid`, and any others. */
  published?: Record<string, { sent: string[]; skipped: string[]; unsent?: string[] }>;
  /** Set where the status is `error` although the targets were loaded: only publishing failed. */
  loadStands?: boolean;
  /** Set where the run was refused or failed, and so has no `targets`: why. */
  failure?: string;
  /** Set where its load was taken back. */
  undone?: boolean;
}

export interface Progress {
  label: string;
  node?: string;
  /** Of the whole job, from 0 to 1. */
  fraction: number;
  /** How far that node has come, such as "12 of 60 calls". */
  detail?: string;
}

/** Whether the error tables have lines, and all of them only warn. */
export function onlyWarns({ status, targets }: Summary): boolean {
  const isWarned = ({ violations, warnings }: TargetSummary): boolean =>
    Object.entries(violations).every(([node, count]) => warnings?.[node] === count);
  return status === 'warning' && Object.values(targets).every(isWarned);
}

export const STATUS_WORDS: Record<keyof ErrorCounts, string> = {
  new: 'New',
  open: 'Still open',
  fixed: 'Fixed',
  accepted: 'Accepted',
  closed: 'Closed',
};

/** The statuses whose counts tell something. There are none while every error is new, as in a first delivery. */
export function tellingStatuses(counts?: ErrorCounts): (keyof ErrorCounts)[] {
  if (!counts || counts.open + counts.fixed + counts.accepted + counts.closed === 0) return [];
  return ['new', 'open', 'fixed', ...(['accepted', 'closed'] as const).filter((status) => counts[status] > 0)];
}
