import { useMemo, useState } from 'react';
import { type Flow, meaningOf } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { CHECK_TABLE } from '../../flow/problems';
import { nameIn } from '../../flow/renames';
import { hasRole } from '../../nodes/registry';
import type { TargetNode } from '../../nodes/target';
import type { TableView, TargetSummary } from '../../run/results';
import type { RunRecord } from '../../run/workspace/runs';
import type { TableRecord } from '../../workspace/records';
import { tableNamed, tablesOfTarget } from '../../workspace/tables.browser';
import type { TableRef } from '../engine/protocol';
import { useAnalysis } from '../state/analysis-store';
import { flowRef, useFlow } from '../state/flow-store';
import { firstSight, type LastRun, useLastRun } from '../state/run-store';
import { show, type Shown, useView } from '../state/view-store';
import { groupInWords, statusesIn } from '../stewardship/statuses';
import { useBranchFollowing } from './following';
import type { TableRole } from './layouts';
import { useSettledFlow } from './settled-flow';

/** The table in the grid. */
export interface ActiveTable {
  role: TableRole;
  /** Its file's name, without the ending. */
  name: string;
  /** Missing while it cannot be read. It is the same object for as long as its rows are the same. */
  ref?: TableRef;
  /** The rule whose errors are asked for, and the name that it had in their run. */
  rule?: string;
  ruleInRun?: string;
}

/** What all parts of the results panel go by. */
export interface Panel {
  graph: Graph;
  last: LastRun;
  shown: Shown;
  /** The target, and the node whose rows have a tab: those in view, else those seen last. */
  target?: string;
  node?: string;
  records: Partial<Record<Shown['table'], TableRecord>>;
  /** The target's counts in the run that wrote those. */
  counted?: TargetSummary;
  /** The name that a rule of that run has now. */
  ruleNow: (rule: string) => string;
  table?: ActiveTable;
  view: TableView;
  setView: (view: TableView) => void;
  /** Shows a table with a view of its own. Any other way to a table starts with all its rows. */
  go: (shown: Shown, view: TableView) => void;
}

/** By its own key only, since a node may be called "constructor". */
export const own = <T>(byName: Record<string, T> | undefined, name: string): T | undefined =>
  byName && Object.hasOwn(byName, name) ? byName[name] : undefined;

const WHOLE: TableView = {};

/** What was asked for, if the flow still has it; else the last run's errors, or a source, one that is loaded if any is. */
function shownOf(asked: Shown | undefined, graph: Graph, run: RunRecord | undefined): Shown {
  const exists = (shown: Shown): boolean =>
    shown.table === 'rows'
      ? Boolean(graph.find(shown.node))
      : !('target' in shown) || shown.target === '' || Boolean(graph.find(shown.target));
  const loaded = graph.targets.flatMap((target) => graph.path(target));
  const source = [...loaded, ...graph.flow.nodes].find((node) => hasRole(node, 'source'));
  const choices: (Shown | undefined)[] = [
    asked,
    run && firstSight(run),
    source && { table: 'rows', node: source.name },
  ];
  return choices.find((shown) => shown && exists(shown)) ?? { table: 'errors', target: '' };
}

function targetOf(shown: Shown, graph: Graph, seen: string | undefined): string | undefined {
  const node = shown.table === 'rows' ? graph.find(shown.node) : undefined;
  const reached = node ? graph.targetsOf(node) : [];
  const names = (reached.length > 0 ? reached : graph.targets).map(({ name }) => name);
  return ['target' in shown ? shown.target : undefined, seen].find((name) => name && names.includes(name)) ?? names[0];
}

function useTableRef(shown: Shown, record: TableRecord | undefined, flow: Flow): TableRef | undefined {
  const node = shown.table === 'rows' ? shown.node : undefined;
  const behind = shown.table === 'rows' ? shown.behind : undefined;
  const isReady = useAnalysis(
    ({ fresh, analysis }) =>
      fresh && node !== undefined && node in analysis.columns && !analysis.counts[node]?.isWaiting,
  );
  const files = useFlow((state) => state.files);
  const meaning = useMemo(() => meaningOf(flow), [flow]);
  const stored = record?.id;
  const live = useMemo(
    () => (isReady && node !== undefined ? { of: flowRef(), node, behind } : undefined),
    // oxlint-disable-next-line react/exhaustive-deps -- The rows depend on these, and not on where nodes are drawn.
    [isReady, node, behind, meaning, files],
  );
  return useMemo(() => (stored === undefined ? live : { stored }), [stored, live]);
}

function useStatusRef(shown: Shown, { status, errors }: Panel['records'], graph: Graph): TableRef | undefined {
  const { group, target } = shown.table === 'status' ? shown : {};
  const { remarks }: Partial<TargetNode> = graph.find(target) ?? {};
  const [statuses, listed] = [status?.id, errors?.id];
  return useMemo(
    () => (group && statuses && listed ? { statuses, errors: listed, among: statusesIn(group), remarks } : undefined),
    [group, statuses, listed, remarks],
  );
}

function nameOf(shown: Shown, record: TableRecord | undefined): string | undefined {
  if (shown.table === 'rows') return [shown.node, shown.behind?.part ?? []].flat().join(' ');
  return record && shown.table === 'status'
    ? `${record.name} ${groupInWords(shown.group).toLowerCase()}`
    : record?.name;
}

export function usePanel(): Panel {
  const flow = useSettledFlow((state) => state.flow);
  const graph = useMemo(() => new Graph(flow), [flow]);
  const last = useLastRun();
  const asked = useView((state) => state.shown);
  const shown = shownOf(asked, graph, last.run);
  const [seen, setSeen] = useState<{ target?: string; node?: string }>({});
  const target = targetOf(shown, graph, seen.target);
  const node = shown.table === 'rows' ? shown.node : graph.find(seen.node)?.name;
  if (target !== seen.target || node !== seen.node) setSeen({ target, node });
  useBranchFollowing(shown, target, (next) => setSeen({ target: next }));

  const { stored } = last;
  const ofStep = (role: 'changes' | 'matches'): TableRecord | undefined =>
    stored?.tables.find(
      (found) => found.role === role && (shown.table === role ? found.node === shown.node : graph.find(found.node)),
    );
  const records: Panel['records'] = {
    summary: tableNamed(stored, CHECK_TABLE),
    changes: ofStep('changes'),
    matches: ofStep('matches'),
    ...(target !== undefined && tablesOfTarget(stored, flow, target)),
  };
  const ranAs = records.errors?.node;
  const record = records[shown.table];
  const whole = useTableRef(shown, record, flow);
  const ref = useStatusRef(shown, records, graph) ?? whole;
  const name = nameOf(shown, record);
  const rule = shown.table === 'errors' ? shown.rule : undefined;
  const ranFlow = last.writer?.flow ?? flow;
  const ruleInRun = rule === undefined ? undefined : (nameIn(ranFlow, flow, rule) ?? rule);

  // A view goes by column indexes, so it ends when the columns may have changed.
  const columns = useAnalysis(({ analysis }) => analysis.columns[node ?? '']?.out);
  const keyOf = ({ table }: Shown): string => records[table]?.id ?? JSON.stringify([node, columns]);
  const [viewed, setViewed] = useState<{ asked?: Shown; key?: string; view: TableView }>({ view: WHOLE });

  return {
    graph,
    last,
    shown,
    target,
    node,
    records,
    counted: ranAs === undefined ? undefined : own(last.writer?.summary?.targets, ranAs),
    ruleNow: (ran) => nameIn(flow, ranFlow, ran) ?? ran,
    table: shown.table === 'sql' || name === undefined ? undefined : { role: shown.table, name, ref, rule, ruleInRun },
    view: viewed.asked === asked && viewed.key === keyOf(shown) ? viewed.view : WHOLE,
    setView: (view) => setViewed({ asked, key: keyOf(shown), view }),
    go(next, view) {
      setViewed({ asked: next, key: keyOf(next), view });
      show(next);
    },
  };
}
