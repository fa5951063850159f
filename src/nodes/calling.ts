import type { Published, GovernResult } from '../govern/rule-results';
import type { TemplateValues } from '../http/values';
import type { ServiceDefinition } from '../services/definition';
import type { Gateway } from '../services/gateway';
import type { Key } from './keys';
import type { Parent, Rows } from './rows';

/** The rows that a target holds, under the flow's names. */
export interface LoadedRows {
  target: string;
  rows: Rows;
  /** Under `incremental`: a new row takes the place of the one that has its key. */
  updateKey?: Key;
}

/** What a step may know beyond its own keys and its rows. */
export interface StepContext {
  services?: readonly ServiceDefinition[];
  /** The unique keys on the paths that lead through it. */
  keys?: readonly Key[];
  /** The rows that leave the node which it references. */
  parent?: Parent;
  /** For a step that `meetsTarget`, where that keeps its rows. */
  loaded?: LoadedRows;
  /** Only a run has it. With it, a step refuses whatever would keep its calls from being made. */
  gateway?: Gateway;
  /** Without it, a step that calls out sends nothing: it gives its columns, and its rows wait. */
  mayCall?: boolean;
  /** Whether the load could no longer go ahead, if the step added this many errors. */
  isPastLimit?: (errors: number) => boolean;
  /** For a step that starts a path: the columns in which foreign keys look their values up. */
  lookedUp?: string[];
}

/** Whom a node would hand rows to. */
export interface Contacts {
  /** Each as `name` or `name:port`. */
  hosts: string[];
  /** Hosted modules. */
  scripts: string[];
}

/** What a kind of step declares if it works with the outside world, or with a service. */
export interface Calling<Node> {
  /** Whether it needs the outside world, and so works only in a run. */
  callsOut?(node: Node): boolean;
  contacts?(node: Node, services: readonly ServiceDefinition[], values: TemplateValues): Partial<Contacts>;
  /** Such steps in a row all see every row. Each leaves in the rows that it rejects, and they go after the last. */
  rejectsTogether?(node: Node): boolean;
  canAddRows?(node: Node, services: readonly ServiceDefinition[]): boolean;
  /** With no `from`, it starts a path, from one row that has no columns. */
  needsNoInput?: boolean;
  /** Lets it follow a target, where it gets each rule's result instead of rows. It refuses what it can at once. */
  publisher?(
    node: Node,
    gateway: Gateway,
  ): Promise<(results: readonly GovernResult[], signal: AbortSignal) => Promise<Published>>;
}
