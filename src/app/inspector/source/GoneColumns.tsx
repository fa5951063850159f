import type { ReactNode } from 'react';
import { useAnalysis } from '../../state/analysis-store';
import { lackingSide } from '../lacking-side';
import { ProblemNotes } from '../ProblemNote';
import { useGraph } from '../use-graph';

/** The columns that later nodes use and the file lacks, told where a newer file is dropped. */
export function GoneColumns({ source }: { source: string }): ReactNode {
  const graph = useGraph();
  const problems = useAnalysis(({ analysis }) => analysis.problems);
  const gone = problems.filter((problem) => {
    const { node: name, missingColumn } = problem;
    const node = graph.find(name);
    if (!node || name === source || !missingColumn?.name) return false;
    return graph.starts(lackingSide(graph, node, problem) ?? node).some((start) => start.name === source);
  });
  const byColumn = new Map(gone.map((problem) => [problem.missingColumn?.name, problem]));
  const named = [...byColumn.values()].map((problem) => ({ ...problem, cause: `${problem.node}: ${problem.cause}` }));
  return <ProblemNotes problems={named} />;
}
