import type { ReactElement } from 'react';
import { FormRow } from '../environment/form';
import { ProblemText } from '../inspector/ProblemNote';
import { useTask } from '../services/use-task';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './schedule.module.css';
import { scheduleCalls } from './schedules';

const HELP = 'A webhook, or smtp://USER:PASSWORD@HOST:587?to=ADDRESS for a mail. It gets counts, and no data.';

interface NoticeFieldProps {
  flowId: string;
  address: string;
  onChange: (address: string) => void;
}

export function NoticeField({ flowId, address, onChange }: NoticeFieldProps): ReactElement {
  const test = useTask<string>();
  const send = (): void =>
    test.start(() =>
      scheduleCalls()
        .sendTest(flowId, address)
        .then(() => address),
    );
  return (
    <FormRow label="If it fails, tell" note={HELP}>
      {(id) => (
        <>
          <div className={styles.line}>
            <input
              id={id}
              placeholder="Nobody"
              autoComplete="off"
              spellCheck={false}
              value={address}
              onChange={({ target }) => onChange(target.value)}
            />
            <output>{test.result === address && <Status tone="passed">Sent</Status>}</output>
            <Button disabled={!address.trim() || test.isBusy} onClick={send}>
              {test.isBusy ? 'Sending…' : 'Send a test'}
            </Button>
          </div>
          {test.problem && <ProblemText {...test.problem} />}
        </>
      )}
    </FormRow>
  );
}
