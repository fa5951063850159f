import { totalmem } from 'node:os';
import { DuckDBInstance } from '@duckdb/node-api';
import { Engine, SETTINGS } from './database';

/** DuckDB's limit leaves out some of its buffers, and Node needs room too. */
const DATABASE_SHARE = 0.5;

/** What a thread holds cannot spill, so little memory means few threads. */
const THREAD_MB = 250;

const availableGb = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity) / 1e9;

/** Native DuckDB, in memory. What does not fit spills into `spillFolder`. */
export async function openNativeEngine(spillFolder: string, gigabytes = Infinity): Promise<Engine> {
  const megabytes = Math.round(Math.min(gigabytes, availableGb()) * DATABASE_SHARE * 1000);
  const [limit, threads] = [`${megabytes}MB`, Math.ceil(megabytes / THREAD_MB)];
  const instance = await DuckDBInstance.create(':memory:', { temp_directory: spillFolder, memory_limit: limit });
  const connection = await instance.connect();
  await connection.run(`${SETTINGS}; SET threads = least(current_setting('threads'), ${threads})`);
  return new Engine({
    execute: async (statement) => (await connection.runAndReadAll(statement)).getRowObjectsJS(),
    interrupt: () => connection.interrupt(),
    close(): void {
      connection.closeSync();
      instance.closeSync();
    },
  });
}
