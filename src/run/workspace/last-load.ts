import { counted, formatCount, listed } from '../../errors/wording';
import { Graph } from '../../flow/graph';
import type { SourceNode } from '../../nodes/source';
import { keepsRows } from '../../nodes/target';
import { tablePath } from './layout';
import { readRun, type RunRecord, sessionsIn } from './runs';
import type { State } from './state';
import type { Workspace } from './workspace';

/** What an undo would take back. */
export interface LastLoad {
  session: number;
  startedAt: number;
  /** A sentence for each target. */
  effects: string[];
  /** The runs since, none of which loaded anything. */
  later: number[];
  hasWrites: boolean;
}

function effectsOf({ flow, summary, scheduled }: RunRecord, { undo }: State): string[] {
  const graph = new Graph(flow);
  return graph.targets.map((target) => {
    if (target.connection) return `${target.name} counts as not loaded. Its table stays as it is.`;
    const { inserted = 0, updated = 0, recycled = 0 } = summary?.targets[target.name] ?? {};
    const { skippedFiles = [] } = summary?.targets[target.name] ?? {};
    const starts: SourceNode[] = graph.starts(target);
    const from = starts
      .flatMap(({ file, files, name }) => files ?? file ?? name)
      .filter((name) => !skippedFiles.includes(name))
      .map((name) => (name === scheduled?.keptAs ? (scheduled.delivery ?? name) : name));
    const rows = `${counted(inserted, 'row')} that it loaded from ${listed(from, 'and', 3)}${recycled > 0 ? ' and the error table' : ''}`;
    if (keepsRows(target))
      return `${target.name} loses the ${rows}${updated > 0 ? `, and ${counted(updated, 'updated row')} ${updated > 1 ? 'get their' : 'gets its'} earlier values` : ''}.`;
    const before = undo?.before.files[tablePath(target.name)]?.table?.rows;
    return `${target.name} loses the ${rows}${before ? `, and has its earlier ${before > 1 ? formatCount(before) : 'one'} again` : ''}.`;
  });
}

export async function lastLoadIn(
  workspace: Pick<Workspace, 'text' | 'list'>,
  state: State,
): Promise<LastLoad | undefined> {
  const isUnsettled = state.pending && !state.pending.isInDoubt;
  const run = !isUnsettled && state.undo && (await readRun(workspace, state.undo.session));
  if (!run) return undefined;
  const { session, startedAt, writes = [] } = run;
  const later = (await sessionsIn(workspace)).filter((other) => other > session);
  return { session, startedAt, effects: effectsOf(run, state), later, hasWrites: writes.length > 0 };
}
