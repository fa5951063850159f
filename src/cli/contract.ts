import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { readFlow } from '../api/flow-input';
import type { Omission } from '../errors/omission';
import { SluiceError } from '../errors/sluice-error';
import { printFlow } from '../flow/flow-file';
import { note } from './terminal';

function list(heading: string, omissions: readonly Omission[]): void {
  if (omissions.length > 0) note([heading, ...omissions.map(({ name, reason }) => `  ${name}: ${reason}`)].join('\n'));
}

async function importFrom(path: string): Promise<void> {
  const [{ importContract }, { assertContractSize }] = await Promise.all([
    import('../contracts/import'),
    import('../contracts/yaml'),
  ]);
  const found = await stat(path);
  if (!found.isFile())
    throw new SluiceError({ cause: `${path} is not an ordinary file.`, remedy: 'Name a contract file.' });
  assertContractSize(found.size, path);
  const { flow, omissions, edits } = await importContract(
    new TextDecoder().decode(await readFile(path)),
    basename(path),
  );
  process.stdout.write(printFlow(flow));
  list('The contract was edited since its export, and no longer states:', edits?.dropped ?? []);
  list('The flow now checks:', edits?.added ?? []);
  list('The flow does not check:', omissions);
}

async function exportFrom(path: string): Promise<void> {
  const { exportContract } = await import('../contracts/export');
  const { text, omissions } = await exportContract(await readFlow(path));
  process.stdout.write(text);
  list(
    'Other tools will not check these; an import into Sluice brings them back:',
    omissions.filter(({ isKept }) => isKept),
  );
  list(
    'Left out of the contract:',
    omissions.filter(({ isKept }) => !isKept),
  );
}

export function addContract(program: Command): void {
  const command = program
    .command('contract')
    .description('turn a data contract (Open Data Contract Standard 3.1) into a flow, or a flow into one')
    .addHelpText(
      'after',
      `
Examples:
  sluice contract import people.odcs.yaml > people.flow.json
  sluice contract export people.flow.json > people.odcs.yaml

Each rule that cannot be carried over is named on standard error.`,
    );
  command
    .command('import')
    .description('print the flow for a contract')
    .argument('<contract>', 'the contract, as YAML or JSON')
    .action(importFrom);
  command
    .command('export')
    .description('print the contract for a flow')
    .argument('<flow>', 'the flow file')
    .action(exportFrom);
}
