// Makes sure that the end-to-end tests have a browser: one on PATH, else Debian's when root, else Playwright's own.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromiumOnPath } from './chromium.mjs';

if (!chromiumOnPath()) {
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const command = canUseApt
    ? 'apt-get update -qq && apt-get install -y -qq chromium chromium-headless-shell'
    : 'npx playwright install chromium';
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}
