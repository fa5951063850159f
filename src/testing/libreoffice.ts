import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';

/** In CI, a missing LibreOffice fails its tests. */
export const triesLibreOffice = spawnSync('soffice', ['--version']).status === 0 || Boolean(process.env.CI);

/** A workbook, opened by LibreOffice and saved in a format. */
export function savedAs(format: string, bytes: Uint8Array): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'book.xlsx'), bytes);
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile')).href}`;
  spawnSync('soffice', [profile, '--headless', '--convert-to', format, '--outdir', 'out', 'book.xlsx'], {
    cwd: folder,
  });
  return readFileSync(join(folder, 'out', `book.${format}`));
}
