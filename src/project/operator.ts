/** What the operator gives a project's server, or the command that stands in for it. */
export interface Operator {
  stateFolder: string;
  properties: Record<string, string>;
  allowedHosts: string[];
  /** The folders outside the project that schedules may take deliveries from. */
  allowedFolders: string[];
  onNote: (text: string) => void;
}
