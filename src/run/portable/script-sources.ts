import type { SqlDialect } from '../../database/pieces';
import { type Sql, sql } from '../../database/sql';
import { listed } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { PlanStep } from './plan';

export type Source = NonNullable<PlanStep['source']>;

/** Not the source's own name, which its target often has too, in capitals. */
export const sourceTableName = ({ node }: Source): string =>
  `${node.name}_${node.files ? (node.file ?? '').replace(/\.\w+$/, '').replaceAll(/\W/g, '_') : 'source'}`;

/** What would make DuckDB's reader number a file's rows differently, name its columns differently, or stop. */
function obstacleIn({ node: { file = '', read }, facts }: Source): string | undefined {
  const { layout, headers, skipped } = facts;
  const { headerRow = 1, encoding = 'utf-8' } = layout;
  const isMadeUp = (name: string): boolean =>
    /^column_\d+$/.test(name) || headers.some((other) => other !== name && sameName(other, name.replace(/_\d+$/, '')));
  if (layout.format !== 'delimited') return layout.format === 'workbook' ? 'is a workbook' : 'is not a CSV file';
  if (!/^utf-?8$/i.test(encoding)) return 'is not in UTF-8';
  if (layout.quote === '' || layout.escape || layout.skipsSpaces) return "does not quote its cells in CSV's usual way";
  if (layout.headerRows) return 'has a header of several rows';
  if (skipped.footerRows || read?.footerRows) return 'has a footer';
  if (facts.unreadable > 0) return 'has unreadable records';
  if (skipped.emptyColumns || headers.some(isMadeUp)) return 'has columns without a name of their own';
  if (facts.lastRow !== headerRow + facts.read || headerRow - 1 !== (skipped.titleRows ?? 0))
    return 'has empty rows, or others that Sluice skips';
  return /[*?[]/.test(file) ? 'has a name that DuckDB would take for a pattern' : undefined;
}

/** What reads the source's file on DuckDB, where that gives Sluice's rows. */
export function duckdbFile(source: Source): Sql | undefined {
  if (obstacleIn(source)) return undefined;
  const { node, facts } = source;
  const { titleRows = 0, sepLine = false } = facts.skipped;
  return sql`read_csv(${node.file ?? ''}, all_varchar = true, header = true, skip = ${titleRows + Number(sepLine)},
    delim = ${facts.layout.delimiter ?? ','}, quote = '"', escape = '"', comment = '', null_padding = ${node.read?.shortRows === 'fill'})`;
}

/** What must be there for a script to read a source, in sentences that name `most` of its columns. */
export function needOf(source: Source, dialect: SqlDialect, most?: number): string {
  const { file = source.node.name } = source.node;
  const obstacle = obstacleIn(source);
  if (dialect === 'duckdb' && !obstacle) return `The file ${file}, from the folder in which you run the script.`;
  const { layout, headers } = source.facts;
  const rows = layout.sheet === undefined ? file : `the sheet ${layout.sheet} of ${file}`;
  const columns = `${headers.length === 1 ? 'column' : 'columns'} ${listed(headers, 'and', most)}`;
  const why =
    dialect === 'duckdb' ? `The script cannot read that file, which ${obstacle}.` : 'The script reads no file.';
  return `A table or a view named ${sourceTableName(source)}, with the rows of ${rows} in the ${columns}. ${why}`;
}
