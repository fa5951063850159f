// What the app and the server both know of schedules. It touches no host.
import * as z from 'zod';
import type { Problem } from '../../errors/sluice-error';
import type { TableUse } from '../../workspace/table-uses';

export const INBOX = 'inbox';

const deliveryShape = z.strictObject({
  /** The id of the source that reads it. */
  source: z.string(),
  /** Below the project's `inbox`, or a whole path that the server's operator has allowed. */
  folder: z.string().min(1),
  pattern: z.string().regex(/^[^\\/]+$/, "a file's name, with * for the part that varies"),
  /** A file counts once it has not changed for so long. */
  quietSeconds: z.int().min(1).max(3600),
});

export const planShape = z.strictObject({
  start: z.enum(['times', 'arrival']),
  /** In cron's notation, by the server's clock: when it runs, or by when a delivery must have come. */
  times: z.string().optional(),
  delivery: deliveryShape.optional(),
  /** The server leaves it alone, but `sluice scheduled` does not. */
  isPaused: z.boolean().optional(),
  /** The run whose flow it uses, and the number of that version. */
  session: z.int(),
  flowVersion: z.int(),
  by: z.string().optional(),
});

export type SchedulePlan = z.infer<typeof planShape>;
export type ScheduledDelivery = z.infer<typeof deliveryShape>;

export interface ScheduleStatus {
  plan: SchedulePlan;
  /** The account and the computer that run it, where those are not this server's. */
  runsOn?: string;
  /** The next of its `times`. */
  nextAt?: number;
  /** The flow has other rules by now. */
  isBehind: boolean;
  /** With `HIDDEN` for its password. */
  notify?: string;
  /** What keeps it from running, or its last notice from being sent. */
  problem?: Problem;
}

/** Stands for the stored password in an address for notices. */
export const HIDDEN = 'PASSWORD';

export interface SystemSetup {
  /** It does what the schedule does. */
  command: string;
  timeZone: string;
  /** The hosts that the version calls, the scripts that it runs, and the tables that it reads or loads. */
  hosts: string[];
  scripts: string[];
  tables: TableUse[];
}

export interface ScheduleCalls {
  /** By flow. One whose file cannot be read has only a problem. */
  schedules(): Promise<Record<string, ScheduleStatus | Pick<ScheduleStatus, 'problem'>>>;
  scheduleSetting(flowId: string, session: number): Promise<SystemSetup>;
  /** From then on this server runs it, and no other. */
  saveSchedule(flowId: string, plan: SchedulePlan, notify: string): Promise<void>;
  removeSchedule(flowId: string): Promise<void>;
  sendTest(flowId: string, notify: string): Promise<void>;
}
