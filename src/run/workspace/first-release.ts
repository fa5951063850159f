import { CHECK_TABLE } from '../../flow/problems';
import { errorTableName, statusTableName } from '../../nodes/target';
import type { Summary } from '../results';
import { FORMATS, HISTORY, JUNIT, REPORT, SCORECARD, sessionIn, SUMMARY, tablePath } from './layout';
import { hasLoaded, readSummaries, readSummary } from './runs';
import { type KeptTarget, NO_STATE, type State, storedState, type WrittenFile } from './state';
import type { Workspace } from './workspace';

/** Version 0.1.0 kept no state, so what it wrote is worked out from its summaries. Its E$ becomes the ledger at the next load. */
async function stateFromSummaries(workspace: Workspace): Promise<State> {
  const [names, latest] = [await workspace.list(''), await readSummary(workspace, SUMMARY)];
  const summaries: Summary[] = [...(await readSummaries(workspace)), ...(latest ? [latest] : [])];
  const last = summaries.at(-1);
  if (!last) return NO_STATE;
  const archived = (await workspace.list(HISTORY)).reduce((most, name) => Math.max(most, sessionIn(name)), 0);
  const files = new Map<string, WrittenFile>();
  const targets = new Map<string, KeptTarget>();
  const claim = (paths: string[], { flow: flowId, session }: Summary): void => {
    for (const path of paths.filter((one) => names.includes(one))) files.set(path, { flowId, session });
  };
  const inEachFormat = (name: string): string[] => FORMATS.map((format) => tablePath(name, format));
  // Without summary.json, the tables are those of the run after the last that was archived.
  for (const summary of latest ? summaries : [...summaries, { ...last, session: archived + 1 }]) {
    const isLoaded = hasLoaded({ status: summary.status, summary });
    for (const name of Object.keys(summary.targets)) {
      const tables = [errorTableName(name), ...(summary.targets[name]?.errors ? [statusTableName(name)] : [])];
      claim([...tables, ...(isLoaded ? [name] : [])].flatMap(inEachFormat), summary);
      if (summary.targets[name]?.errors) claim([SCORECARD], summary);
      const known = targets.get(name) ?? {
        id: name,
        listedAs: name,
        ledger: targets.size + 1,
        loadedIn: 0,
        undatedRun: 0,
        deliveries: [],
      };
      targets.set(name, { ...known, flowId: summary.flow, ...(isLoaded && { loadedAs: name }) });
    }
    const changes = names.filter((name) => name.startsWith('CHANGES_'));
    claim([...inEachFormat(CHECK_TABLE), ...changes, REPORT, JUNIT, ...(latest ? [SUMMARY] : [])], summary);
  }
  const summary = latest?.failure === undefined ? latest : undefined;
  return { ...NO_STATE, summary, files: Object.fromEntries(files), targets: [...targets.values()] };
}

export const readState = async (workspace: Workspace): Promise<State> =>
  (await storedState(workspace)) ?? stateFromSummaries(workspace);
