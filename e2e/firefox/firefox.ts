import { expect } from '@playwright/test';
import { type Browser, launch, type LaunchOptions } from 'puppeteer-core';
import { onPath } from '../chromium.mjs';

const LISTENER = 'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs';

/**
 * While Firefox 153's WebDriver listens for workers, a worker's own `new Worker` now and then never returns, on any page.
 * A Firefox that nobody drives has no such listener. In a version without one, the script throws and changes nothing.
 */
async function stopListeningForWorkers({ connection }: Browser) {
  const { result } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  await connection.send('script.evaluate', {
    expression: `ChromeUtils.importESModule('${LISTENER}').unregisterWebDriverWorkerListenerActor()`,
    target: { context: result.contexts[0].context },
    awaitPromise: false,
  });
}

export async function launchFirefox(options: LaunchOptions): Promise<Browser> {
  const executablePath = process.env.FIREFOX ?? onPath(['firefox-esr', 'firefox', 'firefox.exe']);
  expect(executablePath, 'Put Firefox on the PATH, or its path in the variable FIREFOX.').toBeDefined();
  const args = ['--remote-allow-system-access'];
  const browser = await launch({ browser: 'firefox', executablePath, args, ...options });
  await stopListeningForWorkers(browser);
  return browser;
}
