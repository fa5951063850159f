// The endings stay in the published types, where Node's way of resolving needs them.
import type { RunOptions, RunResult } from './types.js';

export { type Problem, SluiceError } from '../errors/sluice-error.js';
export type { Progress, Summary, TargetSummary } from '../run/summary.js';
export type { RunOptions, RunResult };

/**
 * Runs a flow file as `sluice run` does. It resolves once the tables are written, also where an error limit stopped
 * the load. A refusal or a failure rejects with a SluiceError.
 */
export async function runFlow(flowPath: string, options: RunOptions): Promise<RunResult> {
  return (await import('./run')).runFlowFile(flowPath, options);
}
