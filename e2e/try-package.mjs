// Installs Sluice as its users would, from a packed file and from a git URL, and tries each in an empty folder.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const CONSUMER = `import { runFlow, SluiceError, type Summary } from 'sluice';

const { summary }: { summary: Summary } = await runFlow('flow.json', { out: 'by-api', format: 'xlsx' });
// @ts-expect-error The types must know that there is no such format.
const refusal: unknown = await runFlow('flow.json', { out: 'by-api', format: 'pdf' }).catch((error) => error);
console.log(JSON.stringify([summary.targets, refusal instanceof SluiceError && refusal.outcome]));
`;

const scratch = mkdtempSync(join(tmpdir(), 'sluice-package-'));
const run = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** The files as they are now, committed or not, in a repository of their own. */
function snapshot() {
  const repository = join(scratch, 'repository');
  const files = run('git ls-files -z --cached --others --exclude-standard').split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  run('git init --quiet && git add --all', repository);
  run('git -c user.name=test -c user.email=test@example.com commit --quiet --message snapshot', repository);
  return `git+${pathToFileURL(repository).href}`;
}

function packed() {
  run(`npm pack --silent --pack-destination "${scratch}"`);
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  return join(scratch, `${name}-${version}.tgz`);
}

async function tryServer(folder) {
  const command = join(folder, 'node_modules/sluice/dist/cli/sluice.js');
  const server = spawn(process.execPath, [command, 'serve', '--port', '0', '--state', join(folder, 'state')]);
  const ended = once(server, 'close');
  try {
    const [greeting] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const [address] = /http:[^#]+/.exec(greeting);
    const text = async (path) => (await fetch(new URL(path, address))).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await text(''));
    assert.match(await text(script), /Sluice/);
    assert.match(await text('licences.txt'), /==== react [\s\S]*Permission is hereby granted/);
  } finally {
    server.kill();
    await ended;
  }
}

async function tryInstall(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(`npm install --no-audit --no-fund --prefer-offline "${source}"`, folder);
  cpSync('public/samples/people', folder, { recursive: true });

  const { targets } = JSON.parse(run('npx --no sluice run flow.json --out results --json', folder));
  assert.equal(targets.PEOPLE.read, 200);
  run('npx --no sluice profile people.txt --out results', folder);
  assert.match(readFileSync(join(folder, 'results/profile.json'), 'utf8'), /Rowcount/);
  await tryServer(folder);

  writeFileSync(join(folder, 'consumer.ts'), CONSUMER);
  run(`node "${resolve('node_modules/typescript/bin/tsc')}" --strict --module nodenext consumer.ts`, folder);
  assert.deepEqual(JSON.parse(run('node consumer.js', folder)), [targets, 'refused']);
  assert.equal(createRequire(join(folder, 'consumer.js'))('sluice/flow.schema.json').title, 'Sluice flow');
  console.log(`The install from ${name} works.`);
}

try {
  await tryInstall('pack', packed());
  await tryInstall('git', snapshot());
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
