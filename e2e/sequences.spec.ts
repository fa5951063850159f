import { readdirSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { killAtEachStep, type Store, tryRandomSequences } from '../src/testing/sequences';
import type { TestProject } from '../src/testing/served-project';
import { accessTo, inBothStores, test } from './steps/project';

/** In the page: the built engine's worker behind a few lines that make it stand still at a step of a commit. */
function startEngine([script, name]: string[]) {
  const guard = `
    let stepsLeft = 0;
    function step() {
      if (--stepsLeft !== 0) return;
      postMessage({ isDead: true });
      Atomics.wait(new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer), 0, 0);
    }
    addEventListener('message', ({ data }) => { if ('killAt' in data) stepsLeft = data.killAt; });
    for (const [prototype, name] of [[FileSystemFileHandle.prototype, 'move'], [IDBObjectStore.prototype, 'put']]) {
      const real = prototype[name];
      prototype[name] = function (...args) {
        step();
        return real.apply(this, args);
      };
    }
    const realFetch = fetch;
    self.fetch = (url, init) => {
      if (/project.(upload|calls.(commit|release))/.test(url)) step();
      return realFetch(url, init);
    };
    await import(${JSON.stringify(new URL(script, location.href).href)});
    postMessage({ isReady: true });`;
  const worker = new Worker(URL.createObjectURL(new Blob([guard], { type: 'text/javascript' })), {
    type: 'module',
    name,
  });
  const told = (what: string) =>
    new Promise((resolve) => worker.addEventListener('message', ({ data }) => data[what] && resolve(undefined)));
  const engine = Comlink.wrap(worker);
  Comlink.transferHandlers.set('throw', {
    canHandle: () => false,
    deserialize: (error) => {
      throw error;
    },
  });
  const died = told('isDead').then(() => (worker.terminate(), 'killed'));
  window.attempt = (work, killAt = 0) => {
    worker.postMessage({ killAt });
    return Promise.race([
      died,
      work(engine).then(
        () => 'ended',
        (error) => JSON.stringify(error),
      ),
    ]);
  };
  return told('isReady');
}

/** In the page: reads or replaces a file of a flow's workspace, as an export and an import would. */
async function fileAt([flowId, path, text]: (string | undefined)[]) {
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  if (!(await indexedDB.databases()).length) return undefined;
  const database = await answer(indexedDB.open('sluice'));
  const entries = (mode) => database.transaction('entries', mode).objectStore('entries');
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('tables', { create: true });
  const entry = await answer(entries('readonly').get([flowId, path]));
  if (text !== undefined) {
    const file = `${flowId}_${crypto.randomUUID()}`;
    await new Blob([text]).stream().pipeTo(await (await folder.getFileHandle(file, { create: true })).createWritable());
    await answer(entries('readwrite').put({ ...entry, file }));
  }
  database.close();
  return entry?.file ? (await (await folder.getFileHandle(entry.file)).getFile()).text() : entry?.text;
}

async function browserStores(page: Page, project?: TestProject): Promise<() => Promise<Store>> {
  const asset = (pattern: RegExp) => `assets/${readdirSync('dist/app/assets').find((name) => pattern.test(name))}`;
  await page.route('**/empty', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('./empty');
  await page.addScriptTag({ path: 'node_modules/comlink/dist/umd/comlink.js' });
  // While the page holds DuckDB's module, each new worker finds it compiled.
  await page.evaluate(
    async (url) => void (window.duckdb = await WebAssembly.compileStreaming(fetch(url))),
    asset(/^duckdb.*\.wasm$/),
  );
  const start = () =>
    page.evaluate(startEngine, [asset(/^worker-.*\.js$/), project ? JSON.stringify(accessTo(project)) : '']);
  async function endingOf(answer: Promise<string>) {
    const ending = await answer;
    if (ending === 'killed') await start();
    if (ending === 'killed' || ending === 'ended') return ending;
    expect(ending).toContain('"refused"');
    return 'refused';
  }
  await start();
  return async () => {
    const id = crypto.randomUUID();
    return {
      run: (flow, delivery, appendAgain, killAt) =>
        endingOf(
          page.evaluate(
            async ([of, text, at]) => {
              await attempt((engine) =>
                engine.addFiles(of.id, [{ name: 'in.csv', stamp: crypto.randomUUID(), blob: new Blob([text]) }]),
              );
              return attempt(
                (engine) =>
                  engine.run(
                    of,
                    Comlink.proxy(() => {}),
                    { properties: {}, parameters: {} },
                  ),
                at,
              );
            },
            [{ id, flow, appendAgain }, delivery, killAt],
          ),
        ),
      undo: (...args) =>
        endingOf(
          page.evaluate(
            ([flowId, session, at]) => attempt((engine) => engine.undoLoad(flowId, session), at),
            [id, ...args],
          ),
        ),
      read: (path) => (project ? project.call('text', id, path) : page.evaluate(fileAt, [id, path])),
      write: async (path, text) =>
        project ? project.write(`results/${id}/${path}`, text) : page.evaluate(fileAt, [id, path, text]),
    };
  };
}

inBothStores(() => {
  test('random sequences of runs in the browser come to what the model says', async ({ page, project }) => {
    test.setTimeout(600_000);
    await tryRandomSequences(await browserStores(page, project), 6, 26);
  });

  test('a run in the browser is whole or absent, at whichever step its worker is killed', async ({ page, project }) => {
    test.setTimeout(600_000);
    expect(await killAtEachStep(await (await browserStores(page, project))())).toBeGreaterThan(project ? 5 : 20);
  });
});
