import { describeProblem, type Problem } from '../errors/sluice-error';
import { counted } from '../errors/wording';
import { Graph } from '../flow/graph';
import type { FlowNode } from '../nodes/kind';
import { type Content, html as xml } from './html';
import { isOfPublishing, type ReportedRun, type RuleLine, rulesOn } from './rules';

const DETAILS: Record<RuleLine['outcome'], (finding: string) => Content> = {
  passed: () => '',
  skipped: () => xml`<skipped/>`,
  warned: (finding) => xml`<system-out>${finding}</system-out>`,
  rejected: (finding) => xml`<failure message="${finding}"/>`,
};

function suite(graph: Graph, target: FlowNode, run: ReportedRun): Content {
  const name = `${run.flow.name}.${target.name}`;
  const rules = rulesOn(graph, target, run).map((rule) => ({
    ...rule,
    finding: `${rule.words}: ${counted(rule.errors, 'error')}`,
  }));
  const step = (
    title: string,
    isOwn: (problem: Problem) => boolean,
  ): Pick<(typeof rules)[number], 'name' | 'outcome' | 'finding'> => {
    const finding = run.problems.filter(isOwn).map(describeProblem).join(' ');
    return { name: title, outcome: finding ? 'rejected' : 'passed', finding };
  };
  const publishers = graph.fed(target).filter((call) => run.summary.published?.[call.name]);
  const cases = [
    ...rules,
    step(`Load ${target.name}`, (problem) => !isOfPublishing(problem, run.summary)),
    ...publishers.map((call) => step(`Publish with ${call.name}`, ({ node }) => node === call.name)),
  ];
  const count = (wanted: RuleLine['outcome']): number => cases.filter(({ outcome }) => outcome === wanted).length;
  const lines = cases.map(
    (one) =>
      xml`    <testcase classname="${name}" name="${one.name}">${DETAILS[one.outcome](one.finding)}</testcase>\n`,
  );
  return xml`  <testsuite name="${name}" timestamp="${run.summary.ranAt.replace(' ', 'T')}" tests="${cases.length}" failures="${count('rejected')}" errors="0" skipped="${count('skipped')}">\n${lines}  </testsuite>\n`;
}

/** JUnit XML: a suite for each target, with a case for each rule, the load, and each call that publishes. */
export function junitReport(run: ReportedRun): string {
  const graph = new Graph(run.flow);
  const suites = graph.targets.map((target) => suite(graph, target, run));
  return xml`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${run.flow.name}">\n${suites}</testsuites>\n`
    .markup;
}

/** The same for a run that was refused or failed: one case, which fails. */
export const junitFailure = (flow: string, problem: Problem): string =>
  xml`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${flow}">\n  <testsuite name="${flow}" tests="1" failures="1" errors="0" skipped="0">\n    <testcase classname="${flow}" name="Run">${DETAILS.rejected(describeProblem(problem))}</testcase>\n  </testsuite>\n</testsuites>\n`
    .markup;
