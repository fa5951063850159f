import type { Problem } from '../../errors/sluice-error';
import { counted, formatCount, listed } from '../../errors/wording';
import type { Graph } from '../../flow/graph';
import { isEmptyValue } from '../../nodes/field';
import { type FlowNode, inputNames } from '../../nodes/kind';
import { hasRole, isEnabled, takesRows } from '../../nodes/registry';
import type { Analysis } from '../../run/results';
import { hasLoaded, type RunRecord } from '../../run/workspace/runs';
import { isCall } from '../govern/edits';
import { mayStopLoad } from '../state/forecast';
import type { Tone } from '../ui/Status';
import { onScreen } from '../ui/on-screen';

/** All that the canvas knows of a flow beyond its shape. */
export interface Facts {
  graph: Graph;
  analysis: Analysis;
  /** What shows without data. */
  flowProblems: Problem[];
  /** What only the data showed. */
  dataProblems: Problem[];
  /** The nodes whose counts wait for a call, which only a run makes. */
  waiting?: readonly string[];
  /** The nodes whose counts rest on a table's first rows alone. */
  sampled?: readonly string[];
  run?: RunRecord;
  /** The flow or a file has changed since `run`. */
  stale: boolean;
}

export interface Caption {
  text: string;
  tone?: Tone;
  /** The whole story, for a tooltip. */
  detail?: string;
  /** It says what is wrong or unfinished, and no count. */
  isProblem?: boolean;
  /** Where to put the problem right. */
  field?: string;
}

const NO_ROWS: Caption = { text: 'No rows yet' };
const OUT_OF_DATE: Caption = { text: 'Out of date', tone: 'unknown', detail: 'Run the flow to count its rows.' };

/** For rows that only a run can count. */
const uncounted = (run: Facts['run']): Caption => (run ? OUT_OF_DATE : { ...OUT_OF_DATE, text: 'Not run yet' });

const ofSample = (name: string, { sampled }: Pick<Facts, 'sampled'>): string =>
  sampled?.includes(name) ? ' in the sample' : '';

/** What keeps a node from running. What is only unfinished is said quietly. */
function problemCaption(node: FlowNode, facts: Facts): Caption | undefined {
  const own = (problems: Problem[]): Problem[] => problems.filter((problem) => problem.node === node.name);
  const unfinished = ({ field }: Problem): boolean => field === undefined || isEmptyValue(node[field]);
  const drafts = own(facts.flowProblems);
  const mistake = drafts.find((problem) => !unfinished(problem)) ?? own(facts.dataProblems)[0];
  const problem = mistake ?? drafts[0];
  if (!problem) return undefined;
  const about = { isProblem: true, field: problem.field, detail: onScreen(`${problem.cause} ${problem.remedy}`) };
  if (mistake) return { text: 'Problem', tone: 'rejected', ...about };
  const isLoose = problem.field === undefined && (!hasRole(node, 'target') || node.from === undefined);
  return { text: isLoose ? 'Not wired' : 'To set up', tone: 'unknown', ...about };
}

export function ruleCaption(node: FlowNode, facts: Facts): Caption | undefined {
  if (!isEnabled(node)) return { text: 'Off', detail: 'This rule is off, and checks nothing.' };
  const count = facts.analysis.counts[node.name]?.violations;
  const problem = problemCaption(node, facts);
  if (!problem && facts.waiting?.includes(node.name)) return { ...OUT_OF_DATE, text: '' };
  if (problem || count === undefined) return problem;
  const warns = node.severity === 'warn';
  const tone = count === 0 ? 'passed' : warns ? 'warned' : 'rejected';
  return {
    text: formatCount(count),
    tone,
    detail: counted(count, warns ? 'warning' : 'error') + ofSample(node.name, facts),
  };
}

/** How many of the rules are on, but could not be counted. */
export const countPassedOver = (rules: readonly FlowNode[], { problems }: Analysis): number =>
  rules.filter((rule) => isEnabled(rule) && problems.some(({ node }) => node === rule.name)).length;

export function checkpointCaption(
  names: readonly string[],
  { analysis, graph, waiting, run, sampled }: Pick<Facts, 'analysis' | 'graph' | 'waiting' | 'run' | 'sampled'>,
): string {
  const last = graph.find(names.at(-1));
  const rejected = last && analysis.counts[last.name]?.rejected;
  if (last && waiting?.includes(last.name)) return uncounted(run).text;
  if (!last || rejected === undefined) return '';
  const rules = graph.checkpoint(last);
  const passedOver = countPassedOver(rules, analysis);
  const sum = (warns: boolean): number =>
    rules
      .filter((rule) => (rule.severity === 'warn') === warns)
      .reduce((total, { name }) => total + (analysis.counts[name]?.violations ?? 0), 0);
  const [errors, warnings] = [sum(false), sum(true)];
  const none = passedOver > 0 ? `No count for ${counted(passedOver, 'rule')}` : 'No errors';
  const text = errors === 0 ? none : `${counted(errors, 'error')} in ${counted(rejected, 'row')}`;
  return (warnings === 0 ? text : `${text}, ${counted(warnings, 'warning')}`) + ofSample(last.name, { sampled });
}

/** For a folded checkpoint: what its rules would say if they were in view, and they must not hide. */
export function foldedProblem(rules: readonly FlowNode[], facts: Facts): Caption | undefined {
  const problems = rules.flatMap((rule) => ruleCaption(rule, facts) ?? []).filter(({ isProblem }) => isProblem);
  const mistakes = problems.filter(({ tone }) => tone === 'rejected');
  if (mistakes.length > 0) return { text: counted(mistakes.length, 'problem'), tone: 'rejected' };
  const alike = problems.filter(({ text }) => text === problems[0]?.text);
  return alike[0] && { text: `${counted(alike.length, 'rule')} ${alike[0].text.toLowerCase()}`, tone: 'unknown' };
}

function targetCaption(node: FlowNode, facts: Facts): Caption {
  const { analysis, graph, run, stale } = facts;
  const ran = stale ? undefined : run;
  if (ran?.undone) return { text: 'Load undone', tone: 'unknown' };
  if (ran && !hasLoaded(ran)) return { text: 'Not loaded', tone: 'rejected', detail: ran.problems[0]?.cause };
  const loaded = ran?.summary?.targets[node.name]?.passed;
  if (loaded !== undefined) return { text: `${formatCount(loaded)} loaded`, tone: 'passed' };
  const account = analysis.accounts[node.name];
  if (!account) return run || facts.waiting?.includes(node.name) ? uncounted(run) : NO_ROWS;
  if (facts.sampled?.includes(node.name))
    return { text: `${formatCount(account.passed)} in sample`, detail: 'They would pass.' };
  const mayStop = facts.flowProblems.length + facts.dataProblems.length > 0 || mayStopLoad(node, graph, analysis);
  return { text: `${formatCount(account.passed)} ${mayStop ? 'would pass' : 'would load'}` };
}

function publisherCaption({ name }: FlowNode, { run, stale }: Facts): Caption {
  const ran = stale ? undefined : run;
  const published = ran?.summary?.published?.[name];
  if (!published) return { text: 'After the load' };
  const problem = ran?.problems.find(({ node }) => node === name);
  const { sent, unsent = [] } = published;
  if (problem)
    return {
      text: `${sent.length} of ${sent.length + unsent.length} published`,
      tone: 'rejected',
      detail: problem.cause,
    };
  const text = `${formatCount(sent.length)} published`;
  if (published.skipped.length === 0) return { text, tone: 'passed' };
  return { text, tone: 'warned', detail: `Skipped, for want of a Govern rule: ${listed(published.skipped)}.` };
}

function stepCaption(node: FlowNode, { analysis, waiting, run }: Facts): Caption {
  const counts = analysis.counts[node.name];
  if (!counts) return waiting?.includes(node.name) ? uncounted(run) : NO_ROWS;
  if (isCall(node) && node.from !== undefined) return { text: counted(counts.in, 'call') };
  if (counts.service) return { text: `${formatCount(counts.service.categories.CLEANSED)} cleansed` };
  if (counts.duplicates) {
    const { groups, doubtful } = counts.duplicates;
    return doubtful > 0
      ? { text: `${formatCount(doubtful)} to review`, tone: 'warned' }
      : { text: counted(groups, 'group') };
  }
  if (counts.violations > counts.rejected)
    return { text: 'Fails', tone: node.severity === 'warn' ? 'warned' : 'rejected' };
  if (counts.filtered > 0) return { text: `${formatCount(counts.filtered)} filtered` };
  return {
    text: counts.changed > 0 ? `${formatCount(counts.changed)} changed` : counted(counts.out ?? counts.in, 'row'),
  };
}

export function cardCaption(node: FlowNode, facts: Facts): Caption {
  if (!isEnabled(node)) return { text: 'Off' };
  const problem = problemCaption(node, facts);
  if (problem) return problem;
  if (hasRole(node, 'target')) return targetCaption(node, facts);
  if (facts.graph.publishes(node)) return publisherCaption(node, facts);
  if (takesRows(node)) {
    const caption = stepCaption(node, facts);
    return { ...caption, text: caption.text + ofSample(node.name, facts) };
  }
  if (facts.sampled?.includes(node.name)) return { text: 'A sample', tone: 'warned' };
  const columns = facts.analysis.columns[node.name]?.out;
  return columns ? { text: counted(columns.length, 'column') } : { text: 'Not read yet' };
}

export function errorTableCaption(target: string, { analysis, run, stale, waiting, sampled }: Facts): Caption {
  const ran = stale ? undefined : run?.summary?.targets[target];
  const account = analysis.accounts[target];
  const rejected = (ran ?? account)?.rejected;
  if (rejected === undefined) return run || waiting?.includes(target) ? uncounted(run) : NO_ROWS;
  const listed = ran
    ? Object.values(ran.violations).reduce((sum, count) => sum + count, 0)
    : (account?.violations ?? 0);
  if (rejected === 0 && listed > 0) return { text: `${formatCount(listed)} listed`, tone: ran && 'warned' };
  if (!ran) return { text: `${formatCount(rejected)} ${sampled?.includes(target) ? 'in sample' : 'would fail'}` };
  return { text: `${formatCount(rejected)} rejected`, tone: rejected > 0 ? 'rejected' : 'passed' };
}

/** The rows on a wire. Inside a checkpoint none has left yet, so the next rule sees them all. What is published is no rows. */
export function rowsOnWire(from: string, to: string, { analysis: { counts }, graph }: Facts): number | undefined {
  const end = graph.find(to);
  if (end && graph.publishes(end)) return undefined;
  if (inputNames(end ?? {}).length > 1) return counts[from]?.out;
  return counts[to]?.in ?? counts[from]?.out;
}
