import { type ReactElement, useId, useState } from 'react';
import { problemOf } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { changesBetween } from '../../flow/changes';
import type { SchedulePlan, ScheduleStatus, SystemSetup } from '../../project/schedules/schedule';
import type { Period } from '../../run/workspace/versions';
import { tellOfChange } from '../../workspace/project/client.browser';
import type { FlowRef } from '../engine/requests';
import { FormRow, Tick } from '../environment/form';
import { ProblemText } from '../inspector/ProblemNote';
import { formatMoment } from '../runs/run-words';
import { useTask } from '../services/use-task';
import { useStored } from '../state/stored';
import { runnerName } from '../state/user-name';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notify } from '../ui/notices';
import { DeliveryFields, firstDelivery } from './DeliveryFields';
import { nextRun } from './next-run';
import { NoticeField } from './NoticeField';
import styles from './schedule.module.css';
import { readSchedules, scheduleCalls } from './schedules';
import { TimesField } from './TimesField';

const DAILY = '0 6 * * *';

const STARTS = {
  arrival: 'When a file arrives in a folder',
  fetch: 'At set times, on the new files in a folder',
  times: 'At set times, on the files that the flow has',
};

const reachOf = ({ hosts, scripts, tables }: SystemSetup): string =>
  listed(
    [
      ...hosts.map((host) => `send rows to ${host}`),
      ...scripts.map((one) => `run ${one}.py as it is now`),
      ...tables.map(({ load, table = 'a query', place }) => `${load ? 'load' : 'read'} ${table} in ${place}`),
    ],
    'and',
    50,
  );

const choiceOf = ({ version, last }: Period): Pick<SchedulePlan, 'flowVersion' | 'session'> => ({
  flowVersion: version,
  session: last.session,
});

interface ScheduleDialogProps {
  of: FlowRef;
  /** The newest first. */
  versions: Period[];
  status?: Partial<ScheduleStatus>;
  close: () => void;
}

export function ScheduleDialog({ of: { id, flow }, versions, status, close }: ScheduleDialogProps): ReactElement {
  const current = versions.find(({ last }) => changesBetween(last.flow, flow).length === 0);
  const [plan, setPlan] = useState<SchedulePlan>(() => {
    const known = versions.find(({ version }) => version === status?.plan?.flowVersion) ?? current ?? versions[0]!;
    const delivery = firstDelivery(id, known.last.flow);
    const fresh = delivery ? { start: 'arrival' as const, delivery } : { start: 'times' as const, times: DAILY };
    return { ...(status?.plan ?? fresh), ...choiceOf(known) };
  });
  const [address, setAddress] = useState(status?.notify ?? '');
  const [form, task] = [useId(), useTask()];
  const set = (values: Partial<SchedulePlan>): void => setPlan({ ...plan, ...values });
  const chosen = versions.find(({ version }) => version === plan.flowVersion)!;
  const found = useStored(() => scheduleCalls().scheduleSetting(id, plan.session).catch(problemOf), [id, plan.session]);
  const [setting, refusal] = found && 'cause' in found ? [undefined, found] : [found];
  const [reach, problem] = [setting && reachOf(setting), task.problem ?? refusal ?? status?.problem];

  function setStart(start: string): void {
    const delivery = start === 'times' ? undefined : (plan.delivery ?? firstDelivery(id, chosen.last.flow));
    set(
      start === 'arrival'
        ? { start, delivery, times: undefined }
        : { start: 'times', delivery, times: plan.times ?? DAILY },
    );
  }
  const finish = (change: () => Promise<void>): void =>
    task.start(async () => {
      await change();
      const next = nextRun((await readSchedules())[id]);
      notify({ text: next ? `The schedule is saved. ${next.text}.` : 'The schedule is removed.' });
      tellOfChange();
      close();
    });
  const actions = (
    <>
      {status && (
        <Button
          variant="quiet"
          className={styles.remove}
          onClick={() => finish(() => scheduleCalls().removeSchedule(id))}
        >
          Remove the schedule
        </Button>
      )}
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} disabled={!setting}>
        Save
      </Button>
    </>
  );
  const description = status?.runsOn
    ? `It is run by ${status.runsOn}. If you save it, this computer runs it instead.`
    : 'It runs while the Sluice server does, with or without a browser. A time that was missed is caught up once.';
  return (
    <Dialog title={`Schedule ${flow.name}`} description={description} actions={actions} wide onClose={close}>
      <form
        id={form}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          finish(() => scheduleCalls().saveSchedule(id, { ...plan, by: runnerName() }, address));
        }}
      >
        <FormRow
          label="Version"
          note={
            chosen !== current &&
            `The flow has changed since. ${current ? `Its rules are now version ${current.version}.` : 'Run it, to have its changes and fixes as a version.'}`
          }
        >
          {(field) => (
            <select
              id={field}
              value={chosen.version}
              onChange={({ target }) => set(choiceOf(versions[target.selectedIndex]!))}
            >
              {versions.map(({ version, last }) => (
                <option key={version} value={version}>
                  Version {version}, last run {formatMoment(last.startedAt)}
                </option>
              ))}
            </select>
          )}
        </FormRow>
        <FormRow label="Run it">
          {(field) => (
            <select
              id={field}
              value={plan.start === 'times' && plan.delivery ? 'fetch' : plan.start}
              onChange={({ target }) => setStart(target.value)}
            >
              {Object.entries(STARTS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </FormRow>
        {plan.delivery && (
          <DeliveryFields flow={chosen.last.flow} delivery={plan.delivery} onChange={(delivery) => set({ delivery })} />
        )}
        <FormRow
          label={plan.start === 'times' ? 'Times' : 'A file is due'}
          note={
            plan.times !== undefined &&
            `${plan.delivery ? 'If no new file has come by then, that is a failure. ' : ''}The server's time zone is ${setting?.timeZone ?? '…'}.`
          }
        >
          {(field) => (
            <TimesField
              id={field}
              times={plan.times}
              never={plan.start === 'arrival' ? 'At no set time' : undefined}
              onChange={(times) => set({ times })}
            />
          )}
        </FormRow>
        <NoticeField flowId={id} address={address} onChange={setAddress} />
        {reach && (
          <FormRow>
            {() => (
              <label className={styles.leave}>
                <input key={reach} type="checkbox" required /> Each run may {reach}, without asking
              </label>
            )}
          </FormRow>
        )}
        <FormRow>
          {() => (
            <Tick checked={plan.isPaused ?? false} onChange={(isPaused) => set({ isPaused })}>
              Paused
            </Tick>
          )}
        </FormRow>
        <FormRow
          label="As a command"
          note="For cron or a task scheduler. It works once this is saved, also while it is paused."
        >
          {(field) => (
            <input
              id={field}
              className={styles.command}
              readOnly
              value={setting?.command ?? ''}
              onFocus={({ target }) => target.select()}
            />
          )}
        </FormRow>
        {problem && <ProblemText {...problem} />}
      </form>
    </Dialog>
  );
}
