// How two states of a flow differ, in words.
import { counted, listed } from '../errors/wording';
import { type Field, isEmptyValue } from '../nodes/field';
import type { FlowNode } from '../nodes/kind';
import { isEnabled, kindOf } from '../nodes/registry';
import type { SourceNode } from '../nodes/source';
import { idOf } from '../nodes/stewardship';
import { mapNodes, withFields } from './edits';
import type { Flow } from './flow';
import { unordered } from './flow-file';
import { Graph } from './graph';
import { entriesOf } from './source-files';

/** Which files a source reads, and what people have said of errors, belong to a delivery and not to a version. */
const OF_THE_DAY = ['file', 'files', 'remarks'];

const settingsOf = (node: FlowNode): [string, Field][] =>
  Object.entries(kindOf(node).fields).filter(([key]) => ![...OF_THE_DAY, 'id', 'enabled'].includes(key));

const valueOf = (node: FlowNode, key: string, field: Field): unknown =>
  isEmptyValue(node[key]) ? field.default : node[key];

const lowered = (label: string): string => label.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());

function inWords(value: unknown, field?: Field): string {
  if (value === undefined || value === null) return 'not set';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (Array.isArray(value)) {
    if (field?.holdsData) return counted(value.length, 'entry', 'entries');
    return value.map((item) => (typeof item === 'object' ? `(${inWords(item)})` : inWords(item))).join(', ');
  }
  if (typeof value === 'object')
    return Object.entries(value)
      .map(([key, part]) => `${key} ${inWords(part)}`)
      .join(', ');
  return field?.choices?.find((choice) => choice.value === value)?.label ?? `${value as string | number}`;
}

/** All that is set on a node, such as "At most: 200". What quotes the data is only counted. */
export const settingsInWords = (node: FlowNode): string[] =>
  settingsOf(node).flatMap(([key, field]) =>
    valueOf(node, key, field) === field.default ? [] : `${field.label}: ${inWords(node[key], field)}`,
  );

function listChange(was: unknown[], is: unknown[], field: Field): string {
  const lacking = (all: unknown[], others: unknown[]): unknown[] => {
    const known = new Set(others.map(unordered));
    return all.filter((item) => !known.has(unordered(item)));
  };
  const parts = Object.entries({ added: lacking(is, was), removed: lacking(was, is) }).flatMap(([verb, items]) => {
    const words = field.holdsData ? [inWords(items, field)] : items.map((item) => inWords([item]));
    return items.length > 0 ? `${listed(words, 'and', 20)} ${verb}` : [];
  });
  return `${lowered(field.label)}, ${parts.join('; ') || 'in another order'}`;
}

function settingChanges(was: FlowNode, is: FlowNode): string[] {
  return settingsOf(is).flatMap(([key, field]) => {
    const [before, after] = [valueOf(was, key, field), valueOf(is, key, field)];
    if (unordered(before) === unordered(after)) return [];
    if (field.holdsData || (Array.isArray(before) && Array.isArray(after)))
      return `${is.name}: ${listChange((before ?? []) as unknown[], (after ?? []) as unknown[], field)}`;
    return `${is.name}: ${lowered(field.label)} ${inWords(after, field)}, was ${inWords(before, field)}`;
  });
}

const keyOf = (node: FlowNode): string => `${node.kind} ${idOf(node)}`;

/** The nodes that feed one, looking through those that are not `kept`, so that an added rule moves no other. */
function feeders(node: FlowNode, graph: Graph, kept: Set<string>, seen = new Set<FlowNode>()): FlowNode[] {
  return [node.from ?? []].flat().flatMap((name) => {
    const from = graph.find(name);
    if (!from || seen.has(from)) return [];
    return kept.has(keyOf(from)) ? from : feeders(from, graph, kept, seen.add(from));
  });
}

/** Such as "HEIGHT: at most 200, was 210" and "NN_VAT switched off". None for two states of one version. */
export function changesBetween(before: Flow, after: Flow): string[] {
  const earlier = new Map(before.nodes.map((node) => [keyOf(node), node]));
  const kept = new Set(after.nodes.map(keyOf).filter((key) => earlier.has(key)));
  const [wasGraph, isGraph] = [new Graph(before), new Graph(after)];
  const ofNodes = after.nodes.flatMap((is) => {
    const was = earlier.get(keyOf(is));
    if (!was) return `${is.name} added: ${kindOf(is).label}, ${kindOf(is).summary(is)}`;
    const [fed, feeding] = [feeders(was, wasGraph, kept), feeders(is, isGraph, kept)];
    const isMoved = fed.map(keyOf).join() !== feeding.map(keyOf).join();
    return [
      was.name === is.name ? [] : `${was.name} renamed to ${is.name}`,
      isEnabled(was) === isEnabled(is) ? [] : `${is.name} switched ${isEnabled(is) ? 'on' : 'off'}`,
      isMoved ? `${is.name} now comes after ${listed(feeding.map(({ name }) => name)) || 'another step'}` : [],
      settingChanges(was, is),
    ].flat();
  });
  const removed = before.nodes.flatMap((node) => (kept.has(keyOf(node)) ? [] : `${node.name} removed`));
  const services = (after.services ?? []).flatMap((service) => {
    const was = before.services?.find(({ name }) => name === service.name);
    return was && unordered(was) !== unordered(service) ? `The service ${service.name} changed` : [];
  });
  return [...ofNodes, ...removed, ...services];
}

/** An earlier version in the place of `current`, whose name, files and comments it keeps. */
export function restored(version: Flow, current: Flow): Flow {
  const now = new Map(current.nodes.map((node) => [keyOf(node), node]));
  return mapNodes({ ...version, name: current.name }, (node) => {
    const own = now.get(keyOf(node));
    if (!own) return node;
    const bothReadFiles = [node, own].every((one) => entriesOf(one as SourceNode).length > 0);
    return withFields(node, { remarks: own.remarks, ...(bothReadFiles && { file: own.file, files: own.files }) });
  });
}
