import { SluiceError, unlessRefused } from '../../errors/sluice-error';
import type { FileFormat } from '../../files/table';
import type { Flow } from '../../flow/flow';
import { CHECK_TABLE } from '../../flow/problems';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import { keepsRows, type TargetNode } from '../../nodes/target';
import type { EarlierRuns } from './earlier';
import { SUMMARY, tablePath } from './layout';

/** A file that a run would write. One without a node belongs to whichever flow ran last. */
export interface Planned {
  path: string;
  node?: FlowNode;
  /** It is a target's table, in whichever format. */
  hasRows?: boolean;
}

export function plannedFiles({ nodes }: Flow, formats: readonly FileFormat[], reports: readonly string[]): Planned[] {
  const tables = nodes.flatMap((node) => (kindOf(node).outputs?.(node) ?? []).map((name) => ({ name, node })));
  return [
    ...formats.flatMap((format) =>
      tables.map(({ name, node }) => ({ path: tablePath(name, format), node, hasRows: name === node.name })),
    ),
    ...[...formats.map((format) => tablePath(CHECK_TABLE, format)), ...reports, SUMMARY].map((path) => ({ path })),
  ];
}

/** Why a file may not be replaced, if it may not. */
async function objectionTo({ path, node, hasRows }: Planned, earlier: EarlierRuns): Promise<string | undefined> {
  const file = await earlier.workspace.open(path).catch(unlessRefused);
  if (!file) return undefined;
  const { files, targets } = earlier.contents;
  const target = node && hasRole(node, 'target') ? (node as TargetNode) : undefined;
  // Where the case of a name does not count, a target that is renamed in case alone meets its own file.
  const ownPath = files[path]
    ? path
    : (Object.keys(files).find((other) => other.toLowerCase() === path.toLowerCase()) ?? path);
  const written = files[ownPath];
  if (node && written && written.flowId !== earlier.flowId) return `it belongs to the flow "${written.flowId}"`;
  if (hasRows && target) {
    const holder = targets.find(({ loadedAs }) => loadedAs === target.name);
    if (holder && !earlier.targets.some((other) => earlier.kept(other) === holder))
      return 'it holds the rows of a target that this flow no longer has';
    if (target.connection && keepsRows(target) && holder && !holder.table)
      return 'it holds the rows of the loads from before the target had a connection';
    if (keepsRows(target) && !target.connection && ownPath === earlier.rowsPath(target)) return undefined;
    if (written && !(await earlier.isAsWritten(ownPath, file))) return 'it was changed after Sluice wrote it';
  }
  const isEditedErrors = target?.recycleErrors && earlier.errorPaths(target).includes(path);
  return written || isEditedErrors ? undefined : 'Sluice did not write it';
}

/** A run replaces only files that Sluice wrote, and only this flow's tables. */
export async function assertOwned(planned: readonly Planned[], earlier: EarlierRuns): Promise<void> {
  for (const one of planned) {
    const objection = await objectionTo(one, earlier);
    if (objection === undefined) continue;
    throw new SluiceError({
      node: one.node?.name,
      cause: `The run would replace ${one.path}, but ${objection}.`,
      remedy: 'Move that file away, use another folder, or add --take-over.',
      overrule: 'takeOver',
      quotesNoData: true,
    });
  }
}
