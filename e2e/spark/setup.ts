import type { TestProject } from 'vitest/node';
import { startSpark } from './server';

declare module 'vitest' {
  interface ProvidedContext {
    spark: { port: number; log: string; token: string };
  }
}

/** The server that the tests share. It asks for a token, and is in a time zone of its own. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const token = crypto.randomUUID();
  const server = await startSpark('local[2]', {
    'spark.connect.authenticate.token': token,
    'spark.sql.session.timeZone': 'America/St_Johns',
  });
  project.provide('spark', { port: server.port, log: server.log, token });
  return () => server.stop();
}
