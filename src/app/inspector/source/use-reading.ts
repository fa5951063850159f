import { useEffect, useState } from 'react';
import type { Layout, Preview } from '../../../files/table';
import { stampOf } from '../../../flow/source-files';
import type { FlowNode } from '../../../nodes/kind';
import { useFlow } from '../../state/flow-store';
import { previewOf } from '../../state/preview';
import { useSourceDescription } from '../../state/source-description';

export const useFileStamp = (source: FlowNode): string | undefined => useFlow(({ files }) => stampOf(source, files));

/** How a source's file is laid out: from its first rows at once, and from the whole file when that has been read. */
export function useLayout(source: FlowNode): { layout?: Layout; headers: string[] } {
  const { description, loading } = useSourceDescription(source.name);
  const [preview, setPreview] = useState<Preview>();
  const { name } = source;
  const asked = JSON.stringify([useFileStamp(source), source.read]);
  useEffect(() => {
    let isWanted = true;
    void previewOf(name)
      // The description says why the file cannot be read.
      .catch(() => undefined)
      .then((answer) => isWanted && setPreview(answer));
    return () => void (isWanted = false);
  }, [name, asked]);
  const known = (loading ? undefined : description?.facts) ?? preview;
  return { layout: known?.layout, headers: known?.headers ?? [] };
}
