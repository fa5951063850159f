// What refuses a run before it has touched any table.
import { fullName, type Link, sameTable, type TableLayout } from '../../connectors/link';
import { type Problem, SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { CHECK_TABLE } from '../../flow/problems';
import { errorTableName, keepsRows } from '../../nodes/target';
import type { TableTarget } from './tables';

/** A target's table as the run found it. */
export interface FoundTable {
  target: TableTarget;
  link: Link;
  layout?: TableLayout;
  hadRows: boolean;
}

/** It tells the table from one of its name in another environment. */
export const placeOf = ({ link, layout, target }: FoundTable): string =>
  `${link.place} ${layout ? fullName(layout) : target.table}`;

/** The names of E$ and SNP_CHECK_TAB, in the table's schema. */
export function besideTable({ layout, target }: FoundTable): [errors: string, summary: string] {
  const [, typedSchema = '', typedName = ''] = /^([^.]+\.)?(.*)$/s.exec(target.table) ?? [];
  const [schema, name] = layout ? [`${layout.schema}.`, layout.name] : [typedSchema, typedName];
  return [schema + errorTableName(name), schema + CHECK_TABLE];
}

/** Why it cannot be loaded, whatever the user says. */
export function obstacleTo({ target, link, layout }: FoundTable, all: readonly FoundTable[]): Problem | undefined {
  if (!layout) return undefined;
  if (layout.obstacle)
    return {
      cause: `${layout.name} ${layout.obstacle}, so a load could not be all or nothing.`,
      remedy: 'Load an ordinary table.',
    };
  const emptied = all.flatMap((other) => (other.link === link && !keepsRows(other.target) && other.layout) || []);
  const children = keepsRows(target)
    ? []
    : layout.children.filter((child) => !emptied.some((table) => sameTable(table, child)));
  if (children.length === 0) return undefined;
  return {
    field: 'mode',
    cause: `Replacing ${layout.name} would delete rows that ${listed([...new Set(children.map(({ name }) => name))])} may refer to.`,
    remedy: 'Load it by incremental, or have this flow replace those tables too.',
  };
}

/** A run empties only a table that it has replaced before, and writes only into error tables that Sluice made. */
export async function assertOwn(found: FoundTable, replacedBefore: string | undefined): Promise<void> {
  const { target, link, hadRows } = found;
  function refuse(cause: string, remedy: string): never {
    throw new SluiceError({ node: target.name, cause, remedy, overrule: 'takeOver' });
  }
  const causes: string[] = [];
  if (!keepsRows(target) && hadRows && replacedBefore !== placeOf(found))
    causes.push(
      `The run would delete all the rows of ${target.table} in ${link.place}, which it has not replaced before.`,
    );
  for (const name of target.errorTable === false ? [] : besideTable(found))
    if ((await link.describe(name))?.isErrorTable === false)
      causes.push(`The run would replace ${name} in ${link.place}, which Sluice did not make.`);
  if (causes.length > 0) refuse(causes.join(' '), 'If that is meant, add --take-over.');
}
