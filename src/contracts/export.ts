import type { Omission } from '../errors/omission';
import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { mapNodes, removeNodes, withFields } from '../flow/edits';
import type { Flow } from '../flow/flow';
import { Graph } from '../flow/graph';
import { quotingKeys, withoutQuotedData } from '../flow/quoted-data';
import type { FlowNode } from '../nodes/kind';
import { callsOut, kindOf } from '../nodes/registry';
import type { SourceNode } from '../nodes/source';
import { FLOW_PROPERTY } from './contract';
import { writeTables } from './write/tables';
import { assertContractSize, printYaml } from './yaml';

export interface Exported {
  text: string;
  /** The nodes that the contract does not state. With `isKept`, an import into Sluice brings one back. */
  omissions: (Omission & { isKept: boolean })[];
}

/** A contract goes to other teams, so it holds no values from the data and no addresses, nor what needs them. */
function withheld(flow: Flow, unstated: ReadonlyMap<FlowNode, string>): Map<FlowNode, string> {
  const graph = new Graph(flow);
  const reasons = new Map<FlowNode, string>();
  for (const node of flow.nodes) {
    const call = [...graph.needs(node)].find(callsOut);
    if (node.kind === 'correction' && quotingKeys(node).length > 0)
      reasons.set(node, 'It quotes values from the data.');
    else if (callsOut(node)) reasons.set(node, 'It calls another system.');
    else if (call && unstated.has(node)) reasons.set(node, `It comes after the calls of ${call.name}.`);
  }
  return reasons;
}

/** What a node that stays goes without, such as a rule's exceptions. */
const quotedParts = (node: FlowNode): Exported['omissions'] =>
  quotingKeys(node).map((key) => ({
    name: `${kindOf(node).fields[key]?.label} of ${node.name}`,
    reason: `They quote values from the data, so ${node.name} goes without them.`,
    isKept: false,
  }));

/** A source's or a target's setting that changes a verdict. */
function unstatedSetting(node: FlowNode): string | undefined {
  const markers = (node as SourceNode).read?.nullMarkers?.map((marker) => `"${marker}"`) ?? [];
  if (markers.length > 0) return `It reads ${listed(markers)} as empty, which a contract cannot say.`;
  return node.maxErrors === undefined ? undefined : 'A contract has no error limit for all the rules together.';
}

export async function exportContract(flow: Flow): Promise<Exported> {
  const { tables, reasons } = await writeTables(flow);
  if (tables.length === 0)
    throw new SluiceError({
      cause: `${flow.name} has no source for a contract to describe.`,
      remedy: 'Add a file to it.',
    });
  const gone = withheld(flow, reasons);
  const omissions = flow.nodes.flatMap((node) => {
    const reason = gone.get(node) ?? reasons.get(node) ?? unstatedSetting(node);
    return reason === undefined ? [] : { name: node.name, reason, isKept: !gone.has(node) };
  });
  omissions.push(...flow.nodes.filter((node) => !gone.has(node)).flatMap(quotedParts));
  for (const { draft } of tables)
    for (const { name } of draft.narrowedDates()) {
      const reason =
        "A contract's date without a format is ISO 8601 only. Add a date format rule to state the file's own.";
      omissions.push({ name: `Other spellings of ${draft.table.name}.${name}`, reason, isKept: true });
    }
  // A correction stays, emptied, since it parts the checkpoints on its two sides.
  const calling = [...gone.keys()].filter((node) => node.kind !== 'correction').map(({ name }) => name);
  const rest = removeNodes(withoutQuotedData({ version: flow.version, name: flow.name, nodes: flow.nodes }), calling);
  const limitations = ['Not stated here:', ...omissions.map(({ name, reason }) => `${name}: ${reason}`)].join('\n');
  const text = printYaml({
    apiVersion: 'v3.1.0',
    kind: 'DataContract',
    id: flow.name,
    name: flow.name,
    version: '1.0.0',
    status: 'draft',
    ...(omissions.length > 0 && { description: { limitations } }),
    schema: tables.map(({ draft }) => draft.table),
    customProperties: [
      {
        property: FLOW_PROPERTY,
        description: 'The flow that this contract was made from. Where the two differ, the schema above counts.',
        value: mapNodes(rest, (node) => withFields(node, { position: undefined })),
      },
    ],
  });
  assertContractSize(new TextEncoder().encode(text).length, `The export of ${flow.name}`);
  return { text, omissions };
}
