import { useAnalysis } from '../state/analysis-store';
import { useRun } from '../state/run-store';
import { useSourceDescription } from '../state/source-description';
import { useGraph } from './use-graph';

/** A file's first rows show before its columns and their types are known. Until then, no column can be picked. */
export function useIsReading(name: string | undefined): boolean {
  const graph = useGraph();
  const node = graph.find(name);
  const source = node && graph.path(node)[0]?.name;
  const { description, loading } = useSourceDescription(source);
  // A source that was refused has no columns either, and must not take the fields away at each edit.
  const lacksColumns = useAnalysis(
    ({ fresh, analysis: { columns, problems } }) =>
      !fresh && !columns[source ?? ''] && problems.every((problem) => (problem.node ?? source) !== source),
  );
  const wasCancelled = useRun((state) => state.wasCancelled);
  return !wasCancelled && (description ? lacksColumns : loading);
}
