import { expect, test } from 'vitest';
import { commandFolder } from '../testing/command';

test("every command's help has an example of it", async () => {
  const { sluice } = commandFolder({});
  const { stdout } = await sluice('--help');
  const commands = [
    ...stdout
      .split('Commands:')[1]
      .split('\n\n')[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ].map(([, name]) => name);
  expect(commands).toContain('run');
  for (const name of commands)
    expect((await sluice(name, '--help')).stdout).toMatch(new RegExp(`Examples?:\\n +sluice ${name}`));
});
