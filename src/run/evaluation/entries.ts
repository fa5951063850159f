import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { updateKeyOf } from '../../flow/keys';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { SourceNode } from '../../nodes/source';
import { keepsRows } from '../../nodes/target';
import { readBacklog } from '../ledger/backlog';
import { assertRecyclable, withRecycled } from '../ledger/recycle';
import type { Backlog } from '../ledger/recycling';
import { type Intake, intakeOf, withoutFiles } from '../sources/intake';
import type { Evaluator, Target } from './evaluator';
import type { Loads } from './run-files';
import { once, type SourceStage, type Stage } from './stage';

/** Names of files, by source. */
type Appended = Map<FlowNode, string[]>;

/** What earlier runs make of the rows that leave a source: files that were appended stay out, and waiting rows come in. */
export class Entries {
  readonly #appended = new Map<FlowNode, Promise<Appended>>();
  readonly #intakes = new Map<FlowNode, Promise<Intake | undefined>>();
  readonly #backlogs = new Map<FlowNode, Promise<Backlog | undefined>>();
  readonly #recycled = new Map<FlowNode, Promise<Map<FlowNode, Stage> | undefined>>();

  constructor(private readonly evaluation: Evaluator) {}

  /** The rows that go from a source into a node. */
  async into(node: FlowNode, source: FlowNode): Promise<Stage> {
    const { evaluation } = this;
    const fresh = await this.#fresh(source, evaluation.graph.targetsOf(node));
    const target = evaluation.onlyTarget(node);
    if (!target?.recycleErrors) return fresh;
    const recycled = once(this.#recycled, target, () =>
      evaluation.attempt(target, 'Recycle errors', () => this.#recycle(target)),
    );
    return (await recycled)?.get(source) ?? fresh;
  }

  /** Whether a target's rows can come from several files, each of which is then a delivery of its own. */
  hasSeveralFiles(target: FlowNode): boolean {
    const starts: SourceNode[] = this.evaluation.graph.starts(target);
    return starts.length > 1 || starts.some(({ files }) => files !== undefined);
  }

  /**
   * For each source of a target that appends several files: those that it has already. A draft with no new file shows
   * those of the last load, as one with a single file does.
   */
  appended(target: Target): Promise<Appended> {
    return once(this.#appended, target, async () => {
      const all = await this.#appendedBy(target, 'all loads');
      return this.evaluation.isDraft && (await this.hasAll(target, all))
        ? this.#appendedBy(target, 'earlier loads')
        : all;
    });
  }

  /** Whether these files leave nothing to append. */
  async hasAll(target: Target, appended: Appended): Promise<boolean> {
    let isAll = appended.size > 0 && appended.size === this.evaluation.graph.starts(target).length;
    for (const [source, names] of appended)
      isAll &&= (await this.evaluation.stage(source)).source?.files.length === names.length;
    return isAll;
  }

  async #appendedBy(target: Target, loads: Loads): Promise<Appended> {
    const { files, job } = this.evaluation;
    const found: Appended = new Map();
    for (const source of target.mode === 'append' && this.hasSeveralFiles(target) ? this.#sourcesOf(target) : []) {
      const stage = (await this.evaluation.stage(source)) as SourceStage;
      found.set(source, (await files.appended?.(target, loads, source, stage.source.files, job)) ?? []);
    }
    return found;
  }

  /** Nothing where some of its rows start at no source. */
  intake(target: Target): Promise<Intake | undefined> {
    return once(this.#intakes, target, async () => {
      const { graph, job } = this.evaluation;
      const isWhole = graph.starts(target).every((start) => hasRole(start, 'source'));
      return isWhole ? intakeOf(target, await this.#stagesOf(target), graph, job) : undefined;
    });
  }

  /** What earlier deliveries left open, for a target that keeps its rows. */
  backlog(target: Target): Promise<Backlog | undefined> {
    return once(this.#backlogs, target, async () => {
      const { evaluation } = this;
      const intake = keepsRows(target) && (await this.intake(target));
      return intake
        ? readBacklog(await evaluation.ledger(target), intake, target, evaluation.graph, evaluation.job)
        : undefined;
    });
  }

  #sourcesOf(target: FlowNode): FlowNode[] {
    return this.evaluation.graph.starts(target).filter((start) => hasRole(start, 'source'));
  }

  async #stagesOf(target: Target): Promise<Map<FlowNode, SourceStage>> {
    const stages = new Map<FlowNode, SourceStage>();
    for (const source of this.#sourcesOf(target)) stages.set(source, await this.#fresh(source, [target]));
    return stages;
  }

  /** Targets that share a path get the same rows, so they must have the same files. */
  async #fresh(source: FlowNode, targets: Target[]): Promise<SourceStage> {
    const stage = (await this.evaluation.stage(source)) as SourceStage;
    const lists: string[][] = [];
    for (const target of targets) lists.push((await this.appended(target)).get(source) ?? []);
    const [most = []] = lists.toSorted((a, b) => b.length - a.length);
    const behind = lists.findIndex((list) => most.some((name) => !list.includes(name)));
    if (behind < 0) return withoutFiles(stage, most, this.evaluation.job);
    throw new SluiceError({
      node: targets[behind]?.name,
      cause: `It shares its path with ${targets[lists.indexOf(most)]?.name}, which has appended ${listed(
        most.filter((name) => !lists[behind]?.includes(name)),
        'and',
        3,
      )} already.`,
      remedy: 'Give it a path of its own from the source.',
    });
  }

  async #recycle(target: Target): Promise<Map<FlowNode, Stage> | undefined> {
    const { graph, job } = this.evaluation;
    const intake = await this.intake(target);
    if (intake) await assertRecyclable(graph, target, updateKeyOf(graph, target), intake.rows);
    const backlog = await this.backlog(target);
    return intake && backlog && withRecycled(await this.#stagesOf(target), intake, backlog, graph.path(target), job);
  }
}

export type EvaluatorWithEntries = Evaluator & { readonly entries: Entries };
