import type { Preview } from '../../files/table';
import { stampOf } from '../../flow/source-files';
import { engine } from '../engine/client';
import { flowRef, useFlow } from './flow-store';

let latest: { asked: string; preview: Promise<Preview> } | undefined;

/** A source's first rows. The parts of the screen that want them share one reading of the file. */
export function previewOf(name: string): Promise<Preview> {
  const { id, flow, files } = useFlow.getState();
  const source = flow.nodes.find((node) => node.name === name);
  const asked = JSON.stringify([id, source, stampOf(source, files)]);
  if (latest?.asked !== asked) {
    const own = (latest = { asked, preview: engine().preview(flowRef(), name) });
    own.preview.catch(() => latest === own && (latest = undefined));
  }
  return latest.preview;
}
