import { DuckDBInstance } from '@duckdb/node-api';
import { Engine, SETTINGS } from './database';

/** Native DuckDB, in memory. What does not fit spills into `spillFolder`. */
export async function openNativeEngine(spillFolder: string): Promise<Engine> {
  const instance = await DuckDBInstance.create(':memory:', { temp_directory: spillFolder });
  const connection = await instance.connect();
  await connection.run(SETTINGS);
  return new Engine({
    execute: async (statement) => (await connection.runAndReadAll(statement)).getRowObjectsJS(),
    interrupt: () => connection.interrupt(),
    close(): void {
      connection.closeSync();
      instance.closeSync();
    },
  });
}
