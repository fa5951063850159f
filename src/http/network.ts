export interface ProxySettings {
  url: string;
  authentication: 'none' | 'basic' | 'digest';
  user: string;
  password: string;
}

/** Plain data, so that it can be relayed as JSON. */
export interface HttpRequest {
  method: string;
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string;
  proxy?: ProxySettings;
}

/** What `fetch` gives will do. */
export type Received = Pick<Response, 'status' | 'headers' | 'body'>;

/** A call that may have changed something in Govern. */
export interface Write {
  node: string;
  /** "Row 7", or a published rule's name. */
  subject: string;
  method: string;
  path: string;
  /** Without one, no reply came, and the write may or may not have been made. */
  status?: number;
  /** Set unless Govern accepted it: why not. */
  failure?: string;
}

/** How a host lets the engine make calls. Retries, time-outs and limits on size are the engine's own. */
export interface Network {
  /**
   * Sends one request, once, and follows no redirect. A SluiceError from it ends the run in its own words; a `NoReply`
   * or any other error means that no reply came. `signal` must also end the reading of the body.
   */
  send(request: HttpRequest, signal: AbortSignal): Promise<Received>;
  /** Refuses, with a SluiceError, a host or a proxy that the user has not allowed. It is asked before any call. */
  assertAllowed(url: URL): void;
  /** Environment properties, such as `governUrl`. */
  properties: Readonly<Record<string, string>>;
  /** Execution parameters. The engine adds the system's. */
  parameters: Readonly<Record<string, string>>;
  /** Awaited before each write is sent, for a host that may end without notice. */
  beforeWrite?(write: Write): Promise<void>;
  /** Told of each write as it ends, so that a failed or cancelled run still has its record. */
  onWrite?(write: Write): void;
}
