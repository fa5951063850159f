import { type Sql, sql } from '../../database/sql';
import { locate, type Problem, SluiceError } from '../../errors/sluice-error';
import type { FileFacts } from '../../files/table';
import type { Graph } from '../../flow/graph';
import { keysThrough, updateKeyOf } from '../../flow/keys';
import type { StepContext } from '../../nodes/calling';
import { coveredRows } from '../../nodes/constraint';
import type { Key } from '../../nodes/keys';
import type { CheckContext, FlowNode, Taken } from '../../nodes/kind';
import type { MatchingNode } from '../../nodes/matching';
import { areSeveral } from '../../nodes/origins';
import { hasRole, isEnabled, kindOf, startsPath } from '../../nodes/registry';
import { type Parent, type Rows, violationCount } from '../../nodes/rows';
import { unitedNames } from '../../nodes/stacking';
import { flowNameOf } from '../../nodes/target';
import type { TableLoad } from '../databases/table-load';
import { isTableTarget } from '../databases/tables';
import type { Job } from '../jobs/job';
import type { StoredLedger } from '../ledger/format';
import { takenByAny, takenByNewer } from '../ledger/taken';
import { type Load, planLoad, wholeOf } from '../loading/load';
import { asFlowRows, earlierRows, onTargetRows } from '../loading/target-rows';
import { readSource } from '../sources/source';
import { constraintKind, type Rule } from './checkpoint';
import { checkpointStage } from './checkpoint-stage';
import { Entries } from './entries';
import type { Evaluator, Target } from './evaluator';
import { asParent, listAsParent } from './parent';
import type { RunFiles } from './run-files';
import { once, type SourceStage, type Stage } from './stage';
import { Steps } from './steps';
import { NodeTallies } from './tally';

/** The parts of a run's time that reading and checking take. Writing takes the rest. */
const SHARES = { sources: 0.5, others: 0.3 };

/** Works out the rows at each node of a flow, on demand and once. It writes no file. */
export class Evaluation implements Evaluator {
  readonly tally = new NodeTallies();
  readonly entries = new Entries(this);
  readonly #steps = new Steps(this);
  readonly #stages = new Map<FlowNode, Promise<Stage>>();
  readonly #loads = new Map<FlowNode, Promise<Load>>();

  /** With `problems`, a node that is refused is added to them and passed over. So is one that is among them already. */
  constructor(
    readonly graph: Graph,
    readonly files: RunFiles,
    readonly job: Job,
    private readonly problems?: Problem[],
    readonly calls?: Pick<StepContext, 'gateway' | 'mayCall'>,
  ) {}

  get isDraft(): boolean {
    return this.problems !== undefined;
  }

  stage(node: FlowNode): Promise<Stage> {
    return once(this.#stages, node, async () => {
      // Lets the stack unwind, which a long path would overflow.
      await Promise.resolve();
      const kind = kindOf(node);
      if (kind.role === 'constraint') return checkpointStage(this.graph.checkpoint(node), this);
      if (kind.role === 'step') return this.#steps.stage(node);
      if (kind.role === 'target') return (await this.load(node)).stage;
      const stage = await this.traced(node, `Read ${kind.summary(node)}`, () => readSource(node, this.files, this.job));
      const { read, rejected } = stage.account;
      this.tally.saw(node, stage.rows, {
        isApplied: true,
        in: read,
        violations: rejected,
        requirement: stage.violations[0]?.requirement,
      });
      this.tally.left(node, stage.rows, rejected);
      return stage;
    });
  }

  load(target: Target): Promise<Load> {
    return once(this.#loads, target, async () => {
      const input = await this.input(target);
      this.tally.saw(target, input.rows);
      const planned = await this.attempt(target, `Prepare ${target.name}`, async () => {
        const key = updateKeyOf(this.graph, target);
        const taken = target.mode === 'incremental' ? await this.#taken(target, key, input.rows, input) : undefined;
        const intoTable = await this.#tableLoad(target);
        if (intoTable) return intoTable.of(input, taken);
        return planLoad(
          target,
          key,
          input,
          { earlier: await earlierRows(target, this.files, this.job), taken },
          this.job,
        );
      });
      const load: Load = planned ?? { stage: input, rows: input.rows, inserted: 0, updated: 0 };
      this.tally.saw(target, input.rows, {
        isApplied: planned !== undefined,
        violations: violationCount(load.stage.violations) - violationCount(input.violations),
      });
      this.tally.note(target, { isWaiting: input.waiting !== undefined || undefined });
      this.tally.note(target, { firstRecycled: input.recycling?.firstRow, tableRules: load.tableRules });
      if (areSeveral(input.rows.origins)) this.tally.note(target, { origins: input.rows.origins });
      this.tally.left(target, { ...load.rows, count: load.stage.rows.count }, input.rows.count - load.stage.rows.count);
      return load;
    });
  }

  assertFed(node: FlowNode): void {
    const loose =
      this.graph.loopOn(node) ?? this.graph.starts(node).find((start) => start === node || !startsPath(start));
    if (!loose) return;
    throw new SluiceError(
      this.problemAt(loose) ?? { node: node.name, cause: 'No rows reach it.', remedy: 'Wire it to a source.' },
    );
  }

  async input(node: FlowNode, from = this.graph.input(node) as FlowNode): Promise<Stage> {
    this.assertFed(node);
    return hasRole(from, 'source') ? this.entries.into(node, from) : this.stage(from);
  }

  /** Every column that the rows have had on their way to a node, as it is called there. */
  columnsOn(end: FlowNode): string[] {
    const { columns } = this.tally;
    return unitedNames(
      this.graph.path(end).flatMap((node) => (columns[node.name]?.in ?? []).map(this.graph.nameAt(node, end))),
    );
  }

  contextFor(rule: Rule, rejectedByOthers?: Sql, flowStage?: Stage): CheckContext {
    const recycling = flowStage?.recycling;
    const targetOfAll = (): Target | undefined => {
      const target = this.onlyTarget(rule);
      // A rule in one branch says nothing of the rows that came by another.
      return target && this.graph.spine(target).includes(rule) ? target : undefined;
    };
    return {
      job: this.job,
      rejectedByOthers,
      keys: rule.accepted && keysThrough(this.graph, rule),
      isRecycled: recycling && sql`n >= ${recycling.firstRow}`,
      parent: () => this.parentOf(rule),
      taken: async (key, rows) => {
        const target = targetOfAll();
        const compares = target?.mode === 'append' || constraintKind(rule).key?.(rule).keepsOne;
        return target && flowStage && compares ? this.#taken(target, key, rows, flowStage, rule.onlyWhen) : undefined;
      },
      appended: async () => {
        const target = targetOfAll();
        if (target?.mode !== 'append' || !flowStage) return undefined;
        const loaded = await earlierRows(target, this.files, this.job);
        return loaded && asFlowRows(target, loaded, flowStage, this.job);
      },
    };
  }

  /** What reading each source's file found, by the source's name. */
  async sourceFacts(): Promise<Map<string, FileFacts>> {
    const facts = new Map<string, FileFacts>();
    for (const node of this.graph.flow.nodes.filter((one) => hasRole(one, 'source')))
      facts.set(node.name, ((await this.stage(node)) as SourceStage).source.loaded.facts);
    return facts;
  }

  async ledger(target: Target): Promise<StoredLedger> {
    return (await this.files.ledger?.(target)) ?? { loadedIn: 0, undatedRun: 0, changed: async () => undefined };
  }

  async looksInWaitingRows(rule: FlowNode): Promise<boolean> {
    const parent = this.graph.reference(rule);
    return parent !== undefined && (await this.stage(parent)).waiting !== undefined;
  }

  traced<T>(node: FlowNode, label: string, work: () => Promise<T>): Promise<T> {
    // A run that calls out evaluates twice, and each node is recorded the time that its work is done.
    if (this.calls && this.calls.mayCall !== this.graph.dependsOnCalls(node)) return locate({ node: node.name }, work);
    const isSource = hasRole(node, 'source');
    const peers = this.graph.flow.nodes.filter((other) => hasRole(other, 'source') === isSource).length;
    const share = (isSource ? SHARES.sources : SHARES.others) / peers;
    return this.job.trace.step({ label, node: node.name }, share, () => locate({ node: node.name }, work));
  }

  /** Does `work`. Where problems are collected, a refusal joins them instead of ending the evaluation. */
  async tolerate<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!this.problems || !(error instanceof SluiceError) || error.outcome === 'failed') throw error;
      if (!this.problems.some(({ node }) => node === error.problem.node)) this.problems.push(error.problem);
      return undefined;
    }
  }

  async attempt<T>(node: FlowNode, label: string, work: () => Promise<T>): Promise<T | undefined> {
    return isEnabled(node) && !this.problemAt(node) ? this.tolerate(() => this.traced(node, label, work)) : undefined;
  }

  problemAt({ name }: FlowNode): Problem | undefined {
    return this.problems?.find(({ node }) => node === name);
  }

  onlyTarget(node: FlowNode): Target | undefined {
    const [target, ...others] = this.graph.targetsOf(node);
    return others.length === 0 ? target : undefined;
  }

  async #tableLoad(target: Target): Promise<TableLoad | undefined> {
    const { tables } = this.files;
    if (!tables || !isTableTarget(target)) return undefined;
    return new (await import('../databases/table-load')).TableLoad(
      target,
      updateKeyOf(this.graph, target),
      tables,
      this,
    );
  }

  /** Under `append` any earlier row with its key keeps a row out. Under `incremental` only a recycled row can be too old. */
  async #taken(target: Target, key: Key, given: Rows, stage: Stage, onlyWhen?: string): Promise<Taken | undefined> {
    const [{ job }, updateKey] = [this, updateKeyOf(this.graph, target)];
    const recycling = target.mode === 'incremental' && stage.account.recycled > 0 && stage.recycling;
    if (target.mode !== 'append' && !recycling) return undefined;
    const table = await this.#tableLoad(target);
    const names = key.map(({ name }) => name);
    const loaded = await (table
      ? table.earlier(onlyWhen || recycling ? undefined : names)
      : earlierRows(target, this.files, job));
    if (!loaded) return undefined;
    const all = await asFlowRows(target, loaded, stage, job);
    return onTargetRows(target, "Add it to the target's columns.", async () => {
      const spelled = async (own: Rows): Promise<Rows> => table?.spelled(own, names) ?? own;
      const [rows, earlier] = [await spelled(given), await spelled(await coveredRows(onlyWhen, all, job))];
      if (!recycling) return takenByAny(key, rows, earlier, target);
      return takenByNewer(key, rows, earlier, { target, updateKey, recycling }, job);
    });
  }

  async heldBy(target: Target): Promise<Rows | undefined> {
    const table = await this.#tableLoad(target);
    return table ? table.earlier() : earlierRows(target, this.files, this.job);
  }

  async parentOf(child: FlowNode & MatchingNode): Promise<Parent> {
    const node = this.graph.reference(child) as FlowNode;
    const stage = await this.stage(node);
    if (child.references?.table) return listAsParent(node, this.tally.outputOf(node), this.job);
    if (!hasRole(node, 'target')) return asParent(stage.rows, stage);
    return asParent(await wholeOf(await this.load(node)), stage, (column) => flowNameOf(node, column));
  }
}
