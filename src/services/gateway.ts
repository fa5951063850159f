import type { Network } from '../http/network';

/** One request to hosted.py. Without `call`, it only loads the module. */
export interface PythonRequest {
  module: string;
  source: string;
  call?: { function: string; text: string; parameters: Record<string, string> };
}

export interface PythonFailure {
  /** Such as "ValueError: no lookup table". */
  message: string;
  /** The last line of the module that was running. */
  line: number | null;
  traceback: string;
  /** Set where an import found no such package. */
  missingPackage: string | null;
}

export interface PythonReply {
  /** The module's `idq_` functions, once it has loaded. */
  functions: string[];
  /** What the function returned. */
  text?: string;
  failure?: PythonFailure;
  /** The end of what the script printed. */
  printed: string;
}

/** How a host runs hosted scripts. */
export interface Scripts {
  /** A module's text. Refuses, with a SluiceError, one that is not there or that the user has not allowed. */
  source(module: string): Promise<string>;
  /** Hands a request to `answer` in hosted.py, as JSON. One is sent at a time. `signal` ends the interpreter. */
  ask(request: PythonRequest, signal: AbortSignal): Promise<PythonReply>;
  /** What to do about a package that this Python lacks, as a full sentence. */
  packageRemedy(name: string): string;
}

/** The outside world, as a host lends it to a run. An analysis gets none, so editing can never call out. */
export interface Gateway extends Network {
  scripts: Scripts;
}
