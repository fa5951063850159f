import { type Plugin, runnerImport } from 'vite';

/** Writes the flow file's JSON Schema, as the kinds of node define it. */
export const flowSchema = (): Plugin => ({
  name: 'flow-schema',
  async generateBundle(): Promise<void> {
    const { module } = await runnerImport<typeof import('../src/flow/flow-file')>('./src/flow/flow-file.ts');
    this.emitFile({ type: 'asset', fileName: 'flow.schema.json', source: JSON.stringify(module.flowJsonSchema()) });
  },
});
