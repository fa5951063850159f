import { PlugZap } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { SluiceError } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { engine } from '../engine/client';
import { serverAccess } from '../environment/server';
import { ProblemText } from '../inspector/ProblemNote';
import { Busy } from '../services/page/Busy';
import shared from '../services/services.module.css';
import { type Task, useTask } from '../services/use-task';
import { Button } from '../ui/Button';
import { notifyOf } from '../ui/notices';
import { Status } from '../ui/Status';
import { NO_SERVER } from './refusals';

export const cancelDatabase = (): void => void engine().cancelDatabase().catch(notifyOf);

/** A call to a database while it is under way, or why it failed. */
export function Reaching({
  task: { isBusy, problem },
  label,
}: {
  task: Omit<Task<unknown>, 'start'>;
  label: string;
}): ReactNode {
  if (!isBusy) return problem && <ProblemText cause={problem.cause} remedy={problem.remedy} />;
  return (
    <div className={shared.row}>
      <Busy label={label} onCancel={cancelDatabase} />
    </div>
  );
}

export async function tryAddress(name: string, address: string): Promise<string> {
  const server = await serverAccess();
  if (!server) throw new SluiceError(NO_SERVER);
  const { tables } = await engine().tablesIn(name, { properties: { [name]: address }, parameters: {}, server });
  return `Connected. It lists ${counted(tables.length, 'table')}.`;
}

export function ConnectionTest({
  test,
  children,
}: {
  test: () => Promise<string>;
  children?: ReactNode;
}): ReactElement {
  const task = useTask<string>();
  return (
    <>
      <div className={shared.row}>
        <Button icon={PlugZap} aria-disabled={task.isBusy} onClick={() => task.start(test)}>
          Test
        </Button>
        {children}
        <output>{task.result && <Status tone="passed">{task.result}</Status>}</output>
      </div>
      <Reaching task={task} label="Connecting…" />
    </>
  );
}
