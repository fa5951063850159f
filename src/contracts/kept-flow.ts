import { type Omission, reasonOf, unfit } from '../errors/omission';
import { mapNodes, removeNodes, withFields } from '../flow/edits';
import { emptyFlow, type Flow } from '../flow/flow';
import { checkedFlow } from '../flow/flow-file';
import { Graph } from '../flow/graph';
import type { FlowNode } from '../nodes/kind';
import { callsOut, hasRole } from '../nodes/registry';
import { type About, ABOUT_KEYS } from './about';
import { type Contract, FLOW_PROPERTY } from './contract';
import type { ContractFinding } from './read/finding';
import { tableFindings } from './read/table';
import { TableDraft } from './write/draft';
import { writeTables } from './write/tables';

export interface KeptFlow {
  flow: Flow;
  /** By table: the last node of its path. */
  ends: Map<string, string>;
  /** By table: the findings that no node of the flow stands for. */
  fresh: Map<string, ContractFinding[]>;
  omissions: Omission[];
  /** The nodes that the contract no longer states. */
  dropped: FlowNode[];
}

function storedFlow({ customProperties = [] }: Contract): Flow {
  const stored = customProperties.find(({ property }) => property === FLOW_PROPERTY);
  if (!stored) return emptyFlow('');
  const flow = checkedFlow(JSON.parse(JSON.stringify(stored.value ?? null)), FLOW_PROPERTY);
  return flow.services || flow.nodes.some(callsOut)
    ? unfit('It calls another system, which a contract may not.')
    : flow;
}

/** A key's `numbers` come from its columns' types, which other nodes state. */
const signature = ({ rule, reason }: ContractFinding): string =>
  JSON.stringify([{ ...rule, numbers: undefined }, reason]);

/** The owner, dimension or description that someone has changed in a node's statements, between `then` and `now`. */
function editedAbout(
  signatures: readonly string[],
  ...states: [then: Map<string, ContractFinding>, now: Map<string, ContractFinding>]
): About {
  const edits = signatures.flatMap((one) => {
    const [was, is] = states.map((findings) => findings.get(one)?.about);
    return ABOUT_KEYS.flatMap((key) => (was?.[key] === is?.[key] ? [] : [[key, is?.[key]] as const]));
  });
  return Object.fromEntries(edits);
}

const bySignature = (findings: readonly ContractFinding[] = []): Map<string, ContractFinding> =>
  new Map(findings.map((finding) => [signature(finding), finding]));

/**
 * The flow that an export kept in the contract, without each node whose statements have since been changed or taken
 * out. `found` is what the contract states now, by table.
 */
export async function keptFlow(contract: Contract, found: Map<string, ContractFinding[]>): Promise<KeptFlow> {
  let flow: Flow;
  try {
    flow = storedFlow(contract);
  } catch (error) {
    return {
      flow: emptyFlow(''),
      ends: new Map(),
      fresh: found,
      omissions: [{ name: FLOW_PROPERTY, reason: reasonOf(error) }],
      dropped: [],
    };
  }
  const graph = new Graph(flow);
  const { tables } = await writeTables(flow);
  const all = tables.map(({ draft }) => draft.table);
  const [present, absent] = [true, false].map((is) => tables.filter(({ draft }) => found.has(draft.table.name) === is));
  const used = new Set(present?.flatMap(({ end }) => graph.path(end)));
  const stale = new Set<FlowNode>(absent?.flatMap(({ end }) => graph.path(end)).filter((node) => !used.has(node)));

  const claims: { table: string; node: FlowNode; signatures: string[] }[] = [];
  const abouts = new Map<FlowNode, About>();
  for (const { draft, statements } of present ?? []) {
    const { name, physicalName } = draft.table;
    const now = bySignature(found.get(name));
    // One node's statement may mean less beside another's, as a date's type does beside its format.
    const then = bySignature(await tableFindings(draft.table, all));
    for (const [node, own] of statements) {
      const alone = new TableDraft({ name, physicalName }, 0);
      for (const statement of own) alone.add(statement);
      const signatures = (await tableFindings(alone.table, all)).map(signature).filter((one) => then.has(one));
      claims.push({ table: name, node, signatures });
      if (!signatures.every((one) => now.has(one))) stale.add(node);
      abouts.set(node, { ...abouts.get(node), ...editedAbout(signatures, then, now) });
    }
  }

  const fresh = new Map(
    [...found].map(([name, findings]) => {
      const covered = new Set(
        claims.flatMap(({ table, node, signatures }) => (table === name && !stale.has(node) ? signatures : [])),
      );
      return [name, findings.filter((finding) => !covered.has(signature(finding)))];
    }),
  );
  const lastLeft = (end: FlowNode): string => (graph.path(end).findLast((node) => !stale.has(node)) ?? end).name;
  return {
    flow: removeNodes(
      mapNodes(flow, (node) => withFields(node, { ...abouts.get(node) })),
      [...stale].map(({ name }) => name),
    ),
    ends: new Map(present?.map(({ draft, end }) => [draft.table.name, lastLeft(end)])),
    fresh,
    omissions: [],
    dropped: [...stale].filter((node) => !hasRole(node, 'source')),
  };
}
