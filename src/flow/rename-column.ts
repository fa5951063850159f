import { SluiceError } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { parseExpression } from '../expression/parse';
import { quoteColumn } from '../expression/print';
import { childrenOf, type Expr, type ExprOf } from '../expression/tree';
import type { EditorKey } from '../nodes/field';
import type { FlowNode } from '../nodes/kind';
import { messageParts } from '../nodes/message';
import { kindOf } from '../nodes/registry';
import type { TargetNode } from '../nodes/target';
import type { Flow } from './flow';
import { Graph } from './graph';
import { writtenBy } from './loading';

interface Rename {
  isOld: (name: string) => boolean;
  to: string;
}

const renamedName = (name: string, { isOld, to }: Rename): string => (isOld(name) ? to : name);

const columnsOf = (expr: Expr): ExprOf<'column'>[] =>
  expr.kind === 'column' ? [expr] : childrenOf(expr).flatMap(columnsOf);

/** Only the column's own places change, so layout and comments stay. Text that does not parse stays as it is. */
async function renamedSql(text: string, { isOld, to }: Rename): Promise<string> {
  const uses = await parseExpression(text).then(columnsOf, (error: unknown) => {
    if (error instanceof SluiceError) return [];
    throw error;
  });
  const spans = new Map(
    uses.flatMap(({ name, span }) => (span && isOld(name) ? [[span.start, span.end] as const] : [])),
  );
  return [...spans]
    .sort(([a], [b]) => b - a)
    .reduce((edited, [start, end]) => edited.slice(0, start) + quoteColumn(to) + edited.slice(end), text);
}

/** How each sort of field holds the names of the columns that reach its node. */
const RENAMERS: Partial<Record<EditorKey, (value: never, rename: Rename) => unknown>> = {
  column: renamedName,
  'new-column': renamedName,
  columns: (names: string[], rename) => names.map((name) => renamedName(name, rename)),
  condition: renamedSql,
  sql: renamedSql,
  message: (text: string, rename) =>
    messageParts(text)
      .map((part, index) => (index % 2 === 0 ? part : `\${${renamedName(part, rename)}}`))
      .join(''),
  // A type that the new name has already is the one that counts.
  'column-types': (types: Record<string, string>, rename) => {
    const isTaken = Object.keys(types).some((name) => sameName(name, rename.to));
    const kept = Object.entries(types).filter(([name]) => !(isTaken && rename.isOld(name)));
    return Object.fromEntries(kept.map(([name, type]) => [renamedName(name, rename), type]));
  },
  // The target keeps its own name for it, since whatever reads the target expects that.
  'target-columns': (columns: NonNullable<TargetNode['columns']>, { isOld, to }) =>
    columns.map((column) => (isOld(column.from ?? column.name) ? { name: column.name, from: to } : column)),
};

const fieldsOf = (node: FlowNode, ...editors: EditorKey[]): string[] =>
  Object.entries(kindOf(node).fields).flatMap(([key, { editor }]) => (editor && editors.includes(editor) ? [key] : []));

/** Whether it is a target that has given the old name to a column of its own. */
const keepsName = (node: FlowNode, { isOld }: Rename): boolean =>
  fieldsOf(node, 'target-columns').some((key) => (node[key] as TargetNode['columns'])?.some(({ name }) => isOld(name)));

async function renamedFields(node: FlowNode, rename: Rename): Promise<FlowNode> {
  const renamed = { ...node };
  for (const [key, { editor, setBy }] of Object.entries(kindOf(node).fields)) {
    const sort = editor ?? kindOf(node).fields[setBy ?? '']?.editor;
    const renamer = sort && RENAMERS[sort];
    if (!renamer || node[key] === undefined || (sort === 'columns' && keepsName(node, rename))) continue;
    renamed[key] = await renamer(node[key] as never, rename);
  }
  return renamed;
}

/** Whether it makes a column of the old name out of others. From there on, that name means the new column. */
async function makesItsOwn(node: FlowNode, rename: Rename): Promise<boolean> {
  if (!writtenBy(node).some(rename.isOld)) return false;
  const renamed = await renamedFields(node, rename);
  return fieldsOf(node, 'sql').every((key) => renamed[key] === node[key]);
}

/** Makes every node that gets a source's column `from` use `to` instead. Nodes that do not name it stay the same objects. */
export async function renameColumn(flow: Flow, source: string, from: string, to: string): Promise<Flow> {
  const rename: Rename = { isOld: (name) => sameName(name, from), to };
  const graph = new Graph(flow);
  const reached = new Set(flow.nodes.filter(({ name }) => name === source));
  for (const node of reached) {
    for (const next of graph.fed(node)) if (!(await makesItsOwn(next, rename))) reached.add(next);
  }

  const renamedNode = async (node: FlowNode): Promise<FlowNode> => {
    const renamed = reached.has(node) ? await renamedFields(node, rename) : { ...node };
    const parent = graph.reference(node);
    if (parent && reached.has(parent) && !keepsName(parent, rename)) {
      for (const key of fieldsOf(node, 'reference')) {
        const reference = node[key] as { columns?: string[] };
        renamed[key] = { ...reference, columns: reference.columns?.map((name) => renamedName(name, rename)) };
      }
    }
    return JSON.stringify(renamed) === JSON.stringify(node) ? node : renamed;
  };
  return { ...flow, nodes: await Promise.all(flow.nodes.map(renamedNode)) };
}
