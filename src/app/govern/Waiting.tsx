import type { ReactNode } from 'react';
import { engine } from '../engine/client';
import { ProblemText } from '../inspector/ProblemNote';
import { Busy } from '../services/page/Busy';
import shared from '../services/services.module.css';
import type { Task } from '../services/use-task';
import { notifyOf } from '../ui/notices';

/** A call to Govern while it is under way, or why it failed. */
export function Waiting({ task: { isBusy, problem } }: { task: Omit<Task<unknown>, 'start'> }): ReactNode {
  if (!isBusy) return problem && <ProblemText cause={problem.cause} remedy={problem.remedy} />;
  return (
    <div className={shared.row}>
      <Busy label="Waiting for Govern…" onCancel={() => void engine().cancelTest().catch(notifyOf)} />
    </div>
  );
}
