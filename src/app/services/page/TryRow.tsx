import { Play } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { namesOf } from '../../../services/definition';
import { isBuiltIn, type Service } from '../../../services/lookup';
import { engine } from '../../engine/client';
import type { ServiceTest } from '../../engine/protocol';
import { serverAccess } from '../../environment/server';
import { settingNamed } from '../../environment/values';
import { ProblemText } from '../../inspector/ProblemNote';
import { Button } from '../../ui/Button';
import { notifyOf } from '../../ui/notices';
import { ValueFields } from '../EntryFields';
import { Printout } from '../Printout';
import { keepProperties, knownProperties } from '../run/properties';
import { withPython } from '../run/question';
import { addressOf, assertSendable, valuesOfService } from '../run/service-needs';
import shared from '../services.module.css';
import { useTask } from '../use-task';
import { Busy } from './Busy';
import styles from './page.module.css';

type Texts = Record<string, string>;

const lines = (values: Texts): string[] => Object.entries(values).map(([name, value]) => `${name}: ${value}`);

function Outcome({ trial: { request, reply, rows, problem } }: { trial: ServiceTest }): ReactElement {
  return (
    <>
      {problem && <ProblemText {...problem} />}
      {rows.length > 0 && <Printout label="Answer" text={rows.map((row) => lines(row).join('\n')).join('\n\n')} />}
      {request && (
        <Printout
          label="Request"
          text={[`POST ${request.url}`, ...lines(request.headers), '', request.body].join('\n')}
        />
      )}
      {reply && <Printout label={reply.status ? `Reply, status ${reply.status}` : 'Reply'} text={reply.text} />}
      {reply?.printed && <Printout label="Printed" text={reply.printed} />}
    </>
  );
}

export function TryRow({ service, parameters: saved = {} }: { service: Service; parameters?: Texts }): ReactElement {
  const [inputs, setInputs] = useState<Texts>({});
  const [parameters, setParameters] = useState(saved);
  const [typed, setTyped] = useState<Texts>({});
  const { isBusy, result, problem, start } = useTask<ServiceTest>();
  const custom = isBuiltIn(service) ? undefined : service;
  const { uses = [], parameters: others = [] } = custom ? valuesOfService(custom, { parameters }) : {};
  const secrets = uses.filter(({ name }) => settingNamed(name)?.from !== 'environment');
  const values = { ...knownProperties(uses), ...typed };
  const valuesOf = (names: string[]): Texts => Object.fromEntries(names.map((name) => [name, values[name] ?? '']));

  async function test(): Promise<ServiceTest> {
    const set = Object.fromEntries(Object.entries(parameters).filter(([, value]) => value !== ''));
    if (custom) assertSendable(custom, { parameters });
    const supplied = {
      properties: valuesOf(namesOf(uses)),
      parameters: valuesOf(others),
      server: await serverAccess(),
    };
    const trial = await withPython(supplied, (python) =>
      engine().testService(isBuiltIn(service) ? service.name : service, { inputs, parameters: set }, supplied, python),
    );
    if (!trial.problem && custom) keepProperties([addressOf(custom)], valuesOf(namesOf(secrets)));
    return trial;
  }
  const fields = (
    entries: Parameters<typeof ValueFields>[0]['entries'],
    shown: Texts,
    set: (change: (was: Texts) => Texts) => void,
    isSecret = false,
  ): ReactElement | false =>
    entries.length > 0 && (
      <ValueFields
        entries={entries.map((entry) => ({ ...entry, description: null }))}
        values={shown}
        isSecret={isSecret}
        onChange={(name, value) => set((was) => ({ ...was, [name]: value }))}
      />
    );
  return (
    <form
      aria-label="Test with one row"
      className={styles.card}
      onSubmit={(event) => {
        event.preventDefault();
        start(test);
      }}
    >
      <h3>Test with one row</h3>
      {fields(service.inputColumns, inputs, setInputs)}
      {fields(service.parameters ?? [], parameters, setParameters)}
      {fields(
        others.map((name) => ({ name })),
        values,
        setTyped,
      )}
      {fields(secrets, values, setTyped, true)}
      <div className={shared.row}>
        <Button type="submit" icon={Play} aria-disabled={isBusy}>
          Test
        </Button>
        {isBusy && <Busy label="Waiting for its answer…" onCancel={() => void engine().cancelTest().catch(notifyOf)} />}
      </div>
      <div aria-live="polite" className={shared.stack}>
        {problem && <ProblemText {...problem} />}
        {result && <Outcome trial={result} />}
      </div>
    </form>
  );
}
