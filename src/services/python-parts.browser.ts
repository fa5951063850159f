import lockFile from 'pyodide/pyodide-lock.json?raw';
import runtime from 'pyodide/pyodide.asm.mjs?raw';
import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
// oxlint-disable-next-line import/default -- with `?raw`, the default export is the file's text
import loader from 'pyodide/pyodide.mjs?raw';
import libraryUrl from 'pyodide/python_stdlib.zip?url';
import hosted from './hosted.py?raw';
import type { PythonParts } from './python-sandbox.browser';

async function bytesAt(url: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.arrayBuffer();
}

export async function pythonParts(signal: AbortSignal): Promise<PythonParts> {
  const [wasm, library] = await Promise.all([bytesAt(wasmUrl, signal), bytesAt(libraryUrl, signal)]);
  return { loader, runtime, lockFile, hosted, wasm, library };
}
