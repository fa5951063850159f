import type { Sql } from '../../database/sql';
import type { Graph } from '../../flow/graph';
import type { StepContext } from '../../nodes/calling';
import type { CheckContext, FlowNode } from '../../nodes/kind';
import type { MatchingNode } from '../../nodes/matching';
import type { Parent, Rows } from '../../nodes/rows';
import type { TargetNode } from '../../nodes/target';
import type { Job } from '../jobs/job';
import type { StoredLedger } from '../ledger/format';
import type { Load } from '../loading/load';
import type { Rule } from './checkpoint';
import type { RunFiles } from './run-files';
import type { Stage } from './stage';
import type { NodeTallies } from './tally';

export type Target = FlowNode & TargetNode;

/** What the parts of an evaluation ask of the whole. */
export interface Evaluator {
  readonly graph: Graph;
  readonly files: RunFiles;
  readonly job: Job;
  readonly tally: NodeTallies;
  readonly isDraft: boolean;
  readonly calls?: Pick<StepContext, 'gateway' | 'mayCall'>;
  /** The path up to the rows that leave a node. */
  stage(node: FlowNode): Promise<Stage>;
  /** The path up to the rows that reach a node by one of its wires. */
  input(node: FlowNode, from?: FlowNode): Promise<Stage>;
  load(target: Target): Promise<Load>;
  ledger(target: Target): Promise<StoredLedger>;
  /** All the rows that a target holds, in its file or in its database. */
  heldBy(target: Target): Promise<Rows | undefined>;
  /** The rows that a node looks its key up in. */
  parentOf(child: FlowNode & MatchingNode): Promise<Parent>;
  looksInWaitingRows(rule: FlowNode): Promise<boolean>;
  /** What a rule needs beside its rows. `flowStage` is the path up to them, under flow control. */
  contextFor(rule: Rule, rejectedByOthers?: Sql, flowStage?: Stage): CheckContext;
  /** A target that changes what its path checks has that path to itself. */
  onlyTarget(node: FlowNode): Target | undefined;
  /** Refuses where a node's wires do not all lead back to a start. */
  assertFed(node: FlowNode): void;
  attempt<T>(node: FlowNode, label: string, work: () => Promise<T>): Promise<T | undefined>;
}
