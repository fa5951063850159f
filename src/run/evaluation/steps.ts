import { sql } from '../../database/sql';
import { keysThrough } from '../../flow/keys';
import { assertOwnPrefixes } from '../../flow/table-prefixes';
import { RESULT_FIELDS } from '../../govern/rule-results';
import { wireOf } from '../../nodes/answers';
import type { StepContext } from '../../nodes/calling';
import type { FlowNode, StepKind, StepResult } from '../../nodes/kind';
import { gathers, kindOf, stepKindOf } from '../../nodes/registry';
import { noneOf, type Rows, violationCount, type Violations } from '../../nodes/rows';
import { rejectedKeys } from './checkpoint';
import { limitProblem } from './error-limit';
import type { Evaluator } from './evaluator';
import { junctionOf } from './junction';
import { loadedBeyond } from './loaded';
import { once, type Stage, stageOf } from './stage';

/** A path just after a step. Rows that steps reject together are still among its rows. */
interface Applied {
  stage: Stage;
  /** The rows as they reached the first of those steps, and the errors since. */
  together?: { entry: Rows; errors: Violations[] };
}

const ONE_ROW: Rows = { query: sql`SELECT 0::BIGINT AS k, 1::BIGINT AS n`, columns: [], count: 1, keyLimit: 1 };

export const rejectsTogether = (node: FlowNode | undefined): boolean =>
  (node && stepKindOf(node)?.rejectsTogether?.(node)) ?? false;

function after(node: FlowNode, input: Stage, result: Partial<StepResult>): Stage {
  const { rows = input.rows, violations = [], added = 0, rejected = 0, filtered = 0, stop, waiting, answers } = result;
  const { account } = input;
  return {
    ...input,
    rows,
    violations: [...input.violations, ...violations],
    account: {
      ...account,
      added: account.added + added,
      rejected: account.rejected + rejected,
      filtered: account.filtered + filtered,
    },
    stops: stop ? [...input.stops, stop] : input.stops,
    waiting: waiting === undefined ? input.waiting : waiting + (input.waiting ?? 0),
    answers: answers ? [...input.answers, { node: node.name, table: answers }] : input.answers,
  };
}

/** Applies a flow's steps for an evaluation, each once. */
export class Steps {
  readonly #applied = new Map<FlowNode, Promise<Applied>>();

  constructor(private readonly evaluation: Evaluator) {}

  async stage(node: FlowNode): Promise<Stage> {
    const { graph, job, tally } = this.evaluation;
    if (graph.publishes(node)) return this.#ruleResults(node);
    const { stage, together } = await this.#apply(node);
    const keys = together && rejectedKeys(together.errors);
    if (!keys) return stage;
    const rows = await job.without(stage.rows, keys);
    const rejected = stage.rows.count - rows.count;
    tally.left(node, rows);
    return after(node, stage, { rows, rejected });
  }

  /** What follows a target gets its fields only once the load is over. */
  async #ruleResults(node: FlowNode): Promise<Stage> {
    const { job, tally } = this.evaluation;
    const query = sql`SELECT ${wireOf(RESULT_FIELDS.map(() => sql`''`))} FROM (${ONE_ROW.query}) LIMIT 0`;
    const rows = { query, columns: await job.columns(query, [...RESULT_FIELDS]), count: 0, keyLimit: 0 };
    tally.saw(node, rows, { isWaiting: true });
    return { ...stageOf(node.name, rows), waiting: 0 };
  }

  async #before(node: FlowNode): Promise<Applied> {
    const { evaluation } = this;
    const from = evaluation.graph.input(node);
    if (node.from === undefined && stepKindOf(node)?.needsNoInput)
      return { stage: stageOf(node.name, { ...ONE_ROW, origins: [{ source: node.name, file: node.name }] }) };
    evaluation.assertFed(node);
    if (gathers(node)) return { stage: await this.#gathered(node) };
    if (from && rejectsTogether(from) && rejectsTogether(node)) return this.#apply(from);
    const stage = await evaluation.input(node);
    return { stage, together: rejectsTogether(node) ? { entry: stage.rows, errors: [] } : undefined };
  }

  /** In a draft, a junction that has a problem hands on its first input. */
  async #gathered(node: FlowNode): Promise<Stage> {
    const { evaluation } = this;
    const stages: Stage[] = [];
    for (const from of evaluation.graph.inputs(node)) stages.push(await evaluation.input(node, from));
    return (
      (await evaluation.attempt(node, `Line up the inputs of ${node.name}`, () =>
        junctionOf(node, stages, evaluation.job),
      )) ?? (stages[0] as Stage)
    );
  }

  /** Rows wait for a table to look in that itself waits for a call. */
  async #result(node: FlowNode, input: Stage): Promise<StepResult> {
    const { graph, job } = this.evaluation;
    const [kind, reference] = [kindOf(node) as StepKind, graph.reference(node)];
    await assertOwnPrefixes(node, input.rows.columns, graph);
    const setting = {
      ...this.#settingFor(node, input),
      parent: reference && (await this.evaluation.parentOf(node)),
      loaded: kind.meetsTarget ? await loadedBeyond(node, input, this.evaluation) : undefined,
    };
    if (!(await this.evaluation.looksInWaitingRows(node))) return kind.apply(node, input.rows, job, setting);
    return { ...(await kind.apply(node, noneOf(input.rows), job, setting)), waiting: input.rows.count };
  }

  #apply(node: FlowNode): Promise<Applied> {
    return once(this.#applied, node, async () => {
      // Lets the stack unwind, which a long row of services would overflow.
      await Promise.resolve();
      const { tally } = this.evaluation;
      const kind = kindOf(node) as StepKind;
      const { stage: input, together } = await this.#before(node);
      const result = await this.evaluation.attempt(node, `${kind.label} ${node.name}`, () => this.#result(node, input));
      if (kind.makesRows && result) {
        tally.saw(node, result.rows, { isApplied: true });
        tally.left(node, result.rows);
        return { stage: stageOf(node.name, result.rows) };
      }
      // While some rows wait, nothing can be said of the table as a whole.
      const isWhole = input.waiting === undefined;
      const violations = (result?.violations ?? [])
        .filter(({ rows }) => isWhole || rows)
        .map((found) => (together ? { ...found, rows: together.entry } : found));
      const stage = after(node, input, { ...result, violations, stop: isWhole ? result?.stop : undefined });
      const {
        filtered = 0,
        changed = 0,
        rejected = 0,
        added,
        service,
        unused,
        duplicates,
        outputs = [],
      } = result ?? {};
      tally.saw(node, input.rows, {
        isApplied: result !== undefined,
        violations: violationCount(violations),
        filtered,
        changed,
      });
      tally.note(node, {
        added: added || undefined,
        service,
        unused,
        duplicates,
        isWaiting: stage.waiting !== undefined || undefined,
      });
      tally.left(node, stage.rows, together ? violationCount(violations) : rejected);
      tally.wrote(node, outputs);
      return { stage, together: together && { ...together, errors: [...together.errors, ...violations] } };
    });
  }

  #settingFor(node: FlowNode, input: Stage): StepContext {
    const { graph, calls } = this.evaluation;
    const { nodes, services } = graph.flow;
    const keys = keysThrough(graph, node);
    if (!calls) return { services, keys };
    const targets = graph.targetsOf(node);
    return {
      ...calls,
      services,
      keys,
      isPastLimit: (errors) => input.stops.length > 0 || targets.some((target) => limitProblem(target, input, errors)),
      lookedUp: nodes.flatMap((other) => {
        const parent = graph.reference(other);
        return parent && graph.starts(parent).every((start) => start === node)
          ? ((other.references as { columns?: string[] }).columns ?? [])
          : [];
      }),
    };
  }
}
