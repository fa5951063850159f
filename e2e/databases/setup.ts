import type { TestProject } from 'vitest/node';
import { type Server, startServer } from './servers';

declare module 'vitest' {
  interface ProvidedContext {
    servers: Server[];
  }
}

export default async function setup(project: TestProject): Promise<() => unknown> {
  const started = [await startServer('postgres'), await startServer('mysql')];
  project.provide(
    'servers',
    started.map(({ server }) => server),
  );
  return () => Promise.all(started.map(({ stop }) => stop()));
}
