import type { Sql } from '../database/sql';
import { locate, type Problem, SluiceError } from '../errors/sluice-error';
import type { Graph } from '../flow/graph';
import { updateKeyOf } from '../flow/loading';
import { coveredRows } from '../nodes/constraint';
import type { CheckContext, FlowNode, Parent, StepKind } from '../nodes/kind';
import { hasRole, isEnabled, kindOf } from '../nodes/registry';
import type { Rows } from '../nodes/rows';
import { errorTableName, flowNameOf, type TargetNode } from '../nodes/target';
import { checkRule, checkTogether, rejectedKeys, type Rule } from './checkpoint';
import type { Job } from './job';
import { type Load, planLoad } from './load';
import { asParent } from './parent';
import { withRecycled } from './recycle';
import { readSource } from './source';
import { type RunFiles, type Stage, violationCount } from './stage';
import { Tally } from './tally';
import { asFlowRows, earlierRows, onTargetRows } from './target-rows';

export type Target = FlowNode & TargetNode;

/** The parts of a run's time that reading and checking take. Writing takes the rest. */
const SHARES = { sources: 0.5, others: 0.3 };

function once<Value>(known: Map<FlowNode, Value>, node: FlowNode, make: () => Value): Value {
  if (!known.has(node)) known.set(node, make());
  return known.get(node) as Value;
}

/** Works out the rows at each node of a flow, on demand and once. It writes no file. */
export class Evaluation {
  readonly tally = new Tally();
  readonly #stages = new Map<FlowNode, Promise<Stage>>();
  readonly #recycled = new Map<FlowNode, Promise<Stage>>();
  readonly #loads = new Map<FlowNode, Promise<Load>>();

  /** With `problems`, a node that is refused is added to them and passed over. So is one that is among them already. */
  constructor(
    readonly graph: Graph,
    private readonly files: RunFiles,
    readonly job: Job,
    private readonly problems?: Problem[],
  ) {}

  /** The path up to the rows that leave a node. */
  stage(node: FlowNode): Promise<Stage> {
    return once(this.#stages, node, async () => {
      const kind = kindOf(node);
      if (kind.role === 'constraint') return this.#checkpoint(this.graph.checkpoint(node));
      if (kind.role === 'step') return this.#step(node, kind);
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
      const planned = await this.#attempt(target, `Prepare ${target.name}`, async () =>
        planLoad(
          target,
          updateKeyOf(this.graph, target),
          input,
          await earlierRows(target, this.files, this.job),
          this.job,
        ),
      );
      const load = planned ?? { stage: input, rows: input.rows, inserted: 0, updated: 0 };
      this.tally.saw(target, input.rows, {
        isApplied: planned !== undefined,
        violations: violationCount(load.stage.violations) - violationCount(input.violations),
      });
      this.tally.left(target, { ...load.rows, count: load.stage.rows.count }, input.rows.count - load.stage.rows.count);
      return load;
    });
  }

  /** The path up to the rows that reach a node. */
  async input(node: FlowNode): Promise<Stage> {
    const [first = node] = this.graph.path(node);
    const from = this.graph.input(node);
    if (!from || !hasRole(first, 'source')) {
      throw new SluiceError(
        this.problemAt(first) ?? { node: node.name, cause: 'No rows reach it.', remedy: 'Wire it to a source.' },
      );
    }
    const stage = await this.stage(from);
    const target = this.#onlyTarget(node);
    if (from !== first || !target?.recycleErrors) return stage;
    return once(
      this.#recycled,
      target,
      async () => (await this.#attempt(target, 'Recycle errors', () => this.#recycle(target, stage))) ?? stage,
    );
  }

  /** What a rule needs beside its rows. `flowStage` is the path up to them, under flow control. */
  contextFor(rule: Rule, rejectedByOthers?: Sql, flowStage?: Stage): CheckContext {
    const { job } = this;
    return {
      job,
      rejectedByOthers,
      parent: (name) => this.#parent(name),
      earlier: async () => {
        const target = this.#onlyTarget(rule);
        const loaded = flowStage && target?.mode === 'append' && (await earlierRows(target, this.files, job));
        if (!loaded) return undefined;
        const rows = await asFlowRows(target, loaded, flowStage, job);
        const remedy = "Add it to the target's columns.";
        return {
          target: target.name,
          rows: await onTargetRows(target, remedy, () => coveredRows(rule.onlyWhen, rows, job)),
        };
      },
    };
  }

  traced<T>(node: FlowNode, label: string, work: () => Promise<T>): Promise<T> {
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

  async #attempt<T>(node: FlowNode, label: string, work: () => Promise<T>): Promise<T | undefined> {
    return isEnabled(node) && !this.problemAt(node) ? this.tolerate(() => this.traced(node, label, work)) : undefined;
  }

  problemAt({ name }: FlowNode): Problem | undefined {
    return this.problems?.find(({ node }) => node === name);
  }

  /** A target that changes what its path checks has that path to itself. */
  #onlyTarget(node: FlowNode): Target | undefined {
    const [target, ...others] = this.graph.targetsOf(node);
    return others.length === 0 ? target : undefined;
  }

  async #recycle(target: Target, source: Stage): Promise<Stage> {
    const file = await this.files.earlier(errorTableName(target.name));
    return withRecycled(source, this.graph.path(target), updateKeyOf(this.graph, target), file, this.job);
  }

  async #parent(name: string): Promise<Parent> {
    const node = this.graph.find(name) as FlowNode;
    const stage = await this.stage(node);
    if (!hasRole(node, 'target')) return asParent(stage.rows, stage);
    return asParent((await this.load(node)).rows, stage, (column) => flowNameOf(node, column));
  }

  async #checkpoint(rules: Rule[]): Promise<Stage> {
    const [first, last] = [rules[0], rules.at(-1)] as [Rule, Rule];
    const input = await this.input(first);
    for (const rule of rules) this.tally.saw(rule, input.rows);
    const active = this.#onlyTarget(last)?.flowControl === false ? [] : rules.filter((rule) => rule.flow !== false);
    const results = await checkTogether(active, (rule, rejected) =>
      this.#attempt(rule, `Check ${rule.name}`, () =>
        checkRule(rule, input.rows, this.contextFor(rule, rejected, input)),
      ),
    );

    const violations = [...results.values()].flatMap((result) => result.violations);
    const keys = rejectedKeys(violations);
    const rows: Rows = keys ? await this.job.without(input.rows, keys) : input.rows;
    const unknown = { ...input.unknown };
    for (const [rule, result] of results) {
      this.tally.saw(rule, input.rows, {
        isApplied: true,
        violations: violationCount(result.violations),
        unknown: result.unknown,
        requirement: result.requirement,
      });
      if (result.unknown > 0) unknown[rule.name] = result.unknown;
    }
    const rejected = input.rows.count - rows.count;
    this.tally.left(last, rows, rejected);
    const account = { ...input.account, rejected: input.account.rejected + rejected };
    return { ...input, rows, account, unknown, violations: [...input.violations, ...violations] };
  }

  async #step(node: FlowNode, kind: StepKind): Promise<Stage> {
    const input = await this.input(node);
    const result = await this.#attempt(node, `${kind.label} ${node.name}`, () =>
      kind.apply(node, input.rows, this.job),
    );
    const {
      rows = input.rows,
      violations = [],
      rejected = 0,
      filtered = 0,
      changed = 0,
      stop,
      outputs = [],
    } = result ?? {};
    this.tally.saw(node, input.rows, {
      isApplied: result !== undefined,
      violations: violationCount(violations),
      filtered,
      changed,
    });
    this.tally.left(node, rows, rejected);
    this.tally.outputs.push(...outputs);
    return {
      ...input,
      rows,
      violations: [...input.violations, ...violations],
      account: {
        ...input.account,
        rejected: input.account.rejected + rejected,
        filtered: input.account.filtered + filtered,
      },
      stops: stop ? [...input.stops, stop] : input.stops,
    };
  }
}
