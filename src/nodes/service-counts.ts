import { type Sql, sql } from '../database/sql';
import { CATEGORIES, type Category } from '../services/definition';
import { asAsked } from './answers';
import type { Context, Rows } from './rows';

const MOST_TAGS = 50;
const MOST_EXAMPLES = 3;
/** Of a tag's first rows, since the very first may all be alike. */
const CANDIDATES = 12;

export interface TagCount {
  tag: string;
  category: Category;
  rows: number;
  /** The inputs of some of those rows, and their `out_` outputs, each in the definition's order. */
  examples: { before: string[]; after: string[] }[];
}

export interface ServiceCounts {
  categories: Record<Category, number>;
  /** The commonest, first. */
  tags: TagCount[];
}

interface Cells {
  tag: Sql;
  category: Sql;
  before: Sql[];
  after: Sql[];
}

export async function serviceCounts(answered: Rows, cells: Cells, context: Context): Promise<ServiceCounts> {
  const read = async <Row>(query: Sql): Promise<Row[]> => context.db.rows(sql`FROM ${await context.table(query)}`);
  const keyed = sql`coalesce(${cells.tag}, '') AS tag, ${cells.category} AS category`;
  const groups = await context.table(sql`
    SELECT ${keyed}, count(*)::DOUBLE AS rows, min(k, ${CANDIDATES}) AS keys FROM (${answered.query}) GROUP BY ALL`);
  const commonest = sql`FROM ${groups} ORDER BY rows DESC, tag, category LIMIT ${MOST_TAGS}`;
  const totals = await read<Pick<TagCount, 'category' | 'rows'>>(
    sql`SELECT category, sum(rows) AS rows FROM ${groups} GROUP BY ALL`,
  );
  const tags = await read<Omit<TagCount, 'examples'>>(sql`SELECT tag, category, rows ${commonest}`);
  const shown = [...cells.before, ...cells.after].map((cell) => sql`left(${cell}, 200)`);
  const samples = await read<Record<string, string>>(sql`
    SELECT ${keyed}, ${sql.join(asAsked(shown))} FROM (${answered.query})
    WHERE k IN (SELECT unnest(keys) FROM (${commonest})) GROUP BY ALL ORDER BY min(k)`);

  const examplesOf = ({ tag, category }: Omit<TagCount, 'examples'>): TagCount['examples'] =>
    samples
      .filter((sample) => sample.tag === tag && sample.category === category)
      .slice(0, MOST_EXAMPLES)
      .map((sample) => shown.map((_, i) => sample[`v${i}`] ?? ''))
      .map((values) => ({ before: values.slice(0, cells.before.length), after: values.slice(cells.before.length) }));
  const categories = CATEGORIES.map((name) => [name, totals.find(({ category }) => category === name)?.rows ?? 0]);
  return {
    categories: Object.fromEntries(categories) as ServiceCounts['categories'],
    tags: tags.map((found) => ({ ...found, examples: examplesOf(found) })),
  };
}
