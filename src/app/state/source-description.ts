import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { isCancellation, type Problem, problemOf, SluiceError } from '../../errors/sluice-error';
import { entriesOf, stampOf } from '../../flow/source-files';
import type { SourceNode } from '../../nodes/source';
import type { SourceDescription } from '../../run/results';
import { engine } from '../engine/client';
import { useAnalysis } from './analysis-store';
import { flowRef, useFlow } from './flow-store';

interface Described {
  /** While `loading`, it is that of the source's earlier settings. */
  description?: SourceDescription;
  problem?: Problem;
  loading: boolean;
}

/** The latest answer for each source, with the file and settings that it was asked for. */
const useAnswers = create<Record<string, Described & { asked?: string }>>()(() => ({}));

const NO_FILE: Described = { loading: false };
const UNASKED: Described = { loading: true };

async function describe(key: string, name: string, asked: string): Promise<void> {
  const known = useAnswers.getState()[key];
  if (known?.asked === asked) return;
  useAnswers.setState({ [key]: { description: known?.description, loading: true, asked } });
  const of = flowRef();
  const update = (answer: Omit<Described, 'loading'> & { asked?: string }): void => {
    if (useAnswers.getState()[key]?.asked === asked) useAnswers.setState({ [key]: { ...answer, loading: false } });
  };
  let description: SourceDescription | undefined;
  try {
    description = await engine().describeSource(of, name);
    update({ description, asked });
    if (description.isSampled) update({ description: await engine().describeSourceExactly(of, name), asked });
  } catch (error) {
    const mayPass = error instanceof SluiceError && error.outcome === 'failed';
    update(isCancellation(error) ? { description } : { problem: problemOf(error), asked: mayPass ? undefined : asked });
  }
}

/** All that a source's description depends on. There is none without a file. */
function questionFor(source: SourceNode | undefined, files: Record<string, string>): string | undefined {
  if (!source || (source.connection ? !stampOf(source, files) : entriesOf(source).length === 0)) return undefined;
  return JSON.stringify([entriesOf(source), stampOf(source, files), source.read, source.types, source.fileColumn]);
}

/** What was worked out about each source's file. The engine is asked once for each file and its settings. */
export function useSourceDescriptions(names: readonly string[]): Described[] {
  const id = useFlow((state) => state.id);
  const sources = useFlow(useShallow(({ flow }) => names.map((name) => flow.nodes.find((node) => node.name === name))));
  const files = useFlow((state) => state.files);
  const questions = useMemo(() => sources.map((source) => questionFor(source, files)), [sources, files]);
  // A question that was cancelled, or met a lack of memory or disk, is asked again when the counts go on.
  const fresh = useAnalysis((state) => state.fresh);
  useEffect(() => {
    for (const [i, asked] of questions.entries()) {
      const name = sources[i]?.name;
      if (name !== undefined && asked !== undefined) void describe(`${id}/${name}`, name, asked);
    }
  }, [id, sources, questions, fresh]);
  return useAnswers(
    useShallow((answers) =>
      questions.map((asked, i) => (asked === undefined ? NO_FILE : (answers[`${id}/${names[i]}`] ?? UNASKED))),
    ),
  );
}

export const useSourceDescription = (name: string | undefined): Described =>
  useSourceDescriptions(name === undefined ? [] : [name])[0] ?? NO_FILE;
