import { useAnalysis } from '../state/analysis-store';
import { useRun } from '../state/run-store';
import { useSourceDescriptions } from '../state/source-description';
import { useGraph } from './use-graph';

/** A file's first rows show before its columns and their types are known. Until then, no column can be picked. */
export function useIsReading(name: string | undefined): boolean {
  const graph = useGraph();
  const node = graph.find(name);
  const starts = node ? graph.starts(node).map((start) => start.name) : [];
  const answers = useSourceDescriptions(starts);
  const wasCancelled = useRun((state) => state.wasCancelled);
  const isReading = useAnalysis(({ fresh, analysis: { columns, problems } }) =>
    starts.some((source, i) =>
      // A source that was refused has no columns either, and must not take the fields away at each edit.
      answers[i]?.description
        ? !fresh && !columns[source] && problems.every((problem) => (problem.node ?? source) !== source)
        : answers[i]?.loading,
    ),
  );
  return !wasCancelled && isReading;
}
