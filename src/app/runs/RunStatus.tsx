import type { ReactElement } from 'react';
import type { RunRecord } from '../../run/workspace/runs';
import { Status } from '../ui/Status';
import { STATUSES } from './run-words';

export function RunStatus({ run: { status, undone } }: { run: RunRecord }): ReactElement {
  const { tone, word } = STATUSES[status];
  return <Status tone={undone ? 'unknown' : tone}>{undone ? `${word}, undone` : word}</Status>;
}
