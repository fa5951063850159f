import type { Database } from '../database/database';
import { sql, type Sql } from '../database/sql';
import { describeColumns } from '../expression/column-types';
import { compileCondition, compileTableCheck, compileValue, type Scope } from '../expression/compile';
import { parseExpression } from '../expression/parse';
import type { Expr } from '../expression/tree';

/** Each column's cells, by its header. */
export type Data = Record<string, (string | null)[]>;
export type Settings = Omit<Parameters<typeof describeColumns>[0], 'db' | 'rows' | 'headers'>;

export interface TestTable extends Scope {
  rows: Sql;
  /** For each row: T, F, U (unknown), or ? and the reason why it has no answer. */
  answers(condition: string | Expr): Promise<string[]>;
  /** For each row: the value, or ? and the reason why it has no answer. */
  values(value: string): Promise<(string | null)[]>;
  check(condition: string): Promise<{ worst: boolean | null; figures: string }>;
}

let tables = 0;

/** A table to try expressions on. SYSDATE is 2024-03-15 10:30:00. */
export async function testTable(db: Database, data: Data, settings: Settings = {}): Promise<TestTable> {
  const name = sql.id(`cells_${tables++}`);
  const cells = Object.values(data).map(
    (column, index) => sql`unnest([${sql.join(column)}]::VARCHAR[]) AS ${sql.id(`c${index}`)}`,
  );
  await db.run(sql`CREATE TABLE ${name} AS SELECT ${sql.join(cells)}`);
  const rows = sql`SELECT * FROM ${name}`;
  const columns = describeColumns({ db: () => db, rows, headers: Object.keys(data), ...settings });
  const scope = { db, columns, now: '2024-03-15 10:30:00' };
  const select = async <T>(value: Sql): Promise<T[]> =>
    (await db.rows<{ value: T }>(sql`SELECT ${value} AS value FROM ${name}`)).map((row) => row.value);
  return {
    ...scope,
    rows,
    async answers(condition) {
      const expr = typeof condition === 'string' ? await parseExpression(condition) : condition;
      const { worst, best, whyNoAnswer } = await compileCondition(expr, scope);
      return select(sql`CASE WHEN ${worst} IS DISTINCT FROM ${best} THEN '? ' || ${whyNoAnswer}
        ELSE CASE ${worst} WHEN TRUE THEN 'T' WHEN FALSE THEN 'F' ELSE 'U' END || COALESCE(${whyNoAnswer}, '') END`);
    },
    async values(value) {
      const { text, noAnswer, whyNoAnswer } = await compileValue(await parseExpression(value), scope);
      return select(sql`CASE WHEN ${noAnswer} THEN '? ' || ${whyNoAnswer} ELSE ${text} END`);
    },
    async check(condition) {
      const { worst, figures } = await compileTableCheck(await parseExpression(condition), scope);
      const [result] = await select<{ worst: boolean | null; figures: string }>(
        sql`{ 'worst': ${worst}, 'figures': ${figures} }`,
      );
      return result ?? { worst: null, figures: '' };
    },
  };
}
