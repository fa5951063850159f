import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import type { Engine } from '../database/database';
import { openNativeEngine } from '../database/duckdb.node';
import type { FileHost, StoredFile } from '../files/disk';
import { LocalDisk, LocalFile } from '../files/disk.node';

interface TestHost extends FileHost {
  engine: Engine;
  folder: string;
  /** Writes a file into a folder of its own. */
  file: (name: string, content: string | Uint8Array) => Promise<StoredFile>;
}

/** Native DuckDB and a scratch folder, for the tests of one file. Call it at the file's top level. */
export async function testHost(): Promise<TestHost> {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-test-'));
  const engine = await openNativeEngine(folder);
  afterAll(async () => {
    await engine.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const file = (name: string, content: string | Uint8Array): Promise<StoredFile> => {
    const path = join(mkdtempSync(join(folder, 'in-')), name);
    writeFileSync(path, content);
    return LocalFile.open(path);
  };
  return { engine, folder, file, db: engine.database(), disk: new LocalDisk(folder) };
}
