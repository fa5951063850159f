import { SluiceError } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { parseExpression } from '../expression/parse';
import { quoteColumn } from '../expression/print';
import { columnUses } from '../expression/tree';
import { isSystemParameter } from '../govern/system-parameters';
import { templateParts } from '../http/values';
import type { CellChange } from '../nodes/correction';
import type { EditorKey, Field } from '../nodes/field';
import type { FlowNode } from '../nodes/kind';
import type { Brought } from '../nodes/lookup';
import type { RowPair } from '../nodes/match';
import { messageParts } from '../nodes/message';
import type { Compared } from '../nodes/reconcile';
import { kindOf } from '../nodes/registry';
import type { TargetNode } from '../nodes/target';

export interface Rename {
  isOld: (name: string) => boolean;
  to: string;
}

const renamedName = (name: string, { isOld, to }: Rename): string => (isOld(name) ? to : name);

/** Only the column's own places change, so layout and comments stay. Text that does not parse stays as it is. */
async function renamedSql(text: string, { isOld, to }: Rename): Promise<string> {
  const uses = await parseExpression(text).then(columnUses, (error: unknown) => {
    if (error instanceof SluiceError) return [];
    throw error;
  });
  const spans = new Map(
    uses.flatMap(({ name, table, span }) => {
      const isMeant = isOld(name) || (table !== undefined && isOld(`${table}.${name}`));
      return span && isMeant ? [[span.start, span.end] as const] : [];
    }),
  );
  return [...spans]
    .sort(([a], [b]) => b - a)
    .reduce((edited, [start, end]) => edited.slice(0, start) + quoteColumn(to) + edited.slice(end), text);
}

const mapValues = <Value>(record: Record<string, Value>, change: (value: Value) => Value): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

const renamedMapping = (columns: Record<string, string>, rename: Rename): Record<string, string> =>
  mapValues(columns, (name) => renamedName(name, rename));

/** A plain `${date}` is the system's parameter, so a column of such a name needs `field:`. */
function renamedPlaceholder(name: string, { isOld, to }: Rename): string {
  const isField = name.startsWith('field:');
  if (isSystemParameter(name) || !isOld(isField ? name.slice('field:'.length) : name)) return name;
  return isField || isSystemParameter(to) ? `field:${to}` : to;
}

function renamedTemplates(value: unknown, rename: Rename): unknown {
  if (Array.isArray(value))
    return value.map((item: Record<string, unknown>) => mapValues(item, (part) => renamedTemplates(part, rename)));
  if (typeof value !== 'string') return value;
  return templateParts(value)
    .map((part, index) => (index % 2 === 0 ? part : `\${${renamedPlaceholder(part, rename)}}`))
    .join('');
}

const renamedKeys = <Value>(record: Record<string, Value>, rename: Rename): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [renamedName(name, rename), value]));

const withRenamedRow = <Item extends Pick<CellChange, 'row'>>(item: Item, rename: Rename): Item => ({
  ...item,
  ...(item.row && { row: renamedKeys(item.row, rename) }),
});

type Renamers = Partial<Record<EditorKey | NonNullable<Field['names']>, (value: never, rename: Rename) => unknown>>;

/** How each sort of field holds the names of the columns that reach its node. */
const RENAMERS: Renamers = {
  compared: (pairs: Compared[], { isOld, to }) =>
    pairs.map((pair) => (isOld(pair.column) ? { ...pair, column: to, with: pair.with ?? pair.column } : pair)),
  column: renamedName,
  'new-column': renamedName,
  columns: (names: string[], rename) => names.map((name) => renamedName(name, rename)),
  condition: renamedSql,
  sql: renamedSql,
  'service-inputs': renamedMapping,
  'service-outputs': renamedMapping,
  templates: renamedTemplates,
  changes: (changes: CellChange[], rename) =>
    changes.map((change) => withRenamedRow({ ...change, column: renamedName(change.column, rename) }, rename)),
  rows: (items: Pick<CellChange, 'row'>[], rename) => items.map((item) => withRenamedRow(item, rename)),
  pairs: (pairs: RowPair[], rename) => pairs.map((pair) => pair.map((row) => renamedKeys(row, rename))),
  keys: renamedKeys,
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

/** The same for the columns of the node that it looks in. */
const REFERENCE_RENAMERS: Renamers = {
  reference: (reference: { columns?: string[] }, rename) => ({
    ...reference,
    columns: reference.columns?.map((name) => renamedName(name, rename)),
  }),
  brought: (bring: Brought[], rename) =>
    Promise.all(
      bring.map(async ({ name, from, total }) =>
        from === undefined
          ? { name, total: total && (await renamedSql(total, rename)) }
          : { name, from: renamedName(from, rename) },
      ),
    ),
  compared: (pairs: Compared[], { isOld, to }) =>
    pairs.map((pair) => (isOld(pair.with ?? pair.column) ? { ...pair, with: to } : pair)),
};

export const fieldsOf = (node: FlowNode, ...editors: EditorKey[]): string[] =>
  Object.entries(kindOf(node).fields).flatMap(([key, { editor }]) => (editor && editors.includes(editor) ? [key] : []));

/** Whether it is a target that has given the old name to a column of its own. */
export const keepsName = (node: FlowNode, { isOld }: Rename): boolean =>
  fieldsOf(node, 'target-columns').some((key) => (node[key] as TargetNode['columns'])?.some(({ name }) => isOld(name)));

/** `spared` are the keys to leave alone. */
export async function renamedFields(
  node: FlowNode,
  rename: Rename,
  spared: string[] = [],
  renamers = RENAMERS,
): Promise<FlowNode> {
  const renamed = { ...node };
  for (const [key, { editor, names, setBy }] of Object.entries(kindOf(node).fields)) {
    const sort = names ?? editor ?? kindOf(node).fields[setBy ?? '']?.editor;
    const renamer = sort && !spared.includes(key) && renamers[sort];
    if (!renamer || node[key] === undefined || (sort === 'columns' && keepsName(node, rename))) continue;
    renamed[key] = await renamer(node[key] as never, rename);
  }
  return renamed;
}

export const renamedReferences = (node: FlowNode, rename: Rename): Promise<FlowNode> =>
  renamedFields(node, rename, [], REFERENCE_RENAMERS);

/** Every name in a node's fields that may be that of a column which reaches it. */
export async function columnsNamedBy(node: FlowNode): Promise<string[]> {
  const names: string[] = [];
  const isOld = (name: string): boolean => {
    names.push(name);
    return false;
  };
  await renamedFields(node, { isOld, to: '' });
  return names;
}
