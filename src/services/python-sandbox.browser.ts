import type * as pyodide from 'pyodide';

/** All that Python needs. The page fetches it, since the sandbox can fetch nothing. */
export interface PythonParts {
  loader: string;
  runtime: string;
  lockFile: string;
  hosted: string;
  wasm: ArrayBuffer;
  library: ArrayBuffer;
}

export type SandboxMessage = { reply: string } | { crash: string };

type Options = NonNullable<Parameters<typeof pyodide.loadPyodide>[0]>;

/** The worker's whole program. It travels as text, so it can use nothing else of this file. */
function serve(load: (url: string) => Promise<unknown>): void {
  const moduleOf = (text: string): Promise<unknown> =>
    load(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));

  async function start(parts: PythonParts): Promise<(request: string) => string> {
    const browserFetch = globalThis.fetch;
    // Pyodide takes these two files from `fetch` only.
    globalThis.fetch = async (url: RequestInfo | URL): Promise<Response> =>
      (url as URL).pathname.endsWith('.wasm')
        ? new Response(parts.wasm, { headers: { 'content-type': 'application/wasm' } })
        : new Response(parts.library);
    const { loadPyodide } = (await moduleOf(parts.loader)) as typeof pyodide;
    const runtime = (await moduleOf(parts.runtime)) as { default: Options['createPyodideModule'] };
    const python = await loadPyodide({
      indexURL: 'file:///',
      lockFileContents: parts.lockFile,
      createPyodideModule: runtime.default,
    });
    globalThis.fetch = browserFetch;
    return python.runPython(`${parts.hosted}\nanswer`) as (request: string) => string;
  }

  self.onmessage = ({ data, ports: [port] }: MessageEvent<PythonParts>) => {
    if (!port) return;
    const started = start(data);
    port.onmessage = (request: MessageEvent<string>) =>
      started
        .then((answer) => ({ reply: answer(request.data) }))
        .catch((error: unknown) => ({ crash: String(error) }))
        .then((message: SandboxMessage) => port.postMessage(message));
  };
}

const WORKER = `data:text/javascript,${encodeURIComponent(`(${String(serve)})((url) => import(url))`)}`;

/** A worker made from a data URL inherits this policy, which names no address that it may load or call. */
const POLICY = `default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; worker-src data:`;

const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  const worker = new Worker(${JSON.stringify(WORKER)}, { type: 'module' });
  worker.onerror = ({ message }) => parent.postMessage(message ?? 'The browser refused its worker.', '*');
  worker.postMessage(data, ports);
};
</script>`;

/**
 * Starts Python in a worker, inside a frame that has no origin and so none of the app's storage. Requests and replies
 * go through the port. `signal` removes the frame, which ends the worker.
 */
export function openSandbox(parts: PythonParts, signal: AbortSignal, onCrash: (why: string) => void): MessagePort {
  signal.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, srcdoc: FRAME });
  frame.sandbox.add('allow-scripts');
  frame.onload = () => frame.contentWindow?.postMessage(parts, '*', [port2, parts.wasm, parts.library]);
  addEventListener('message', ({ source, data }) => source === frame.contentWindow && onCrash(String(data)), {
    signal,
  });
  signal.addEventListener('abort', () => frame.remove());
  document.body.append(frame);
  return port1;
}
