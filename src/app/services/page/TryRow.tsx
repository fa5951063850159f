import { Play } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { isBuiltIn, type Service } from '../../../services/lookup';
import { engine } from '../../engine/client';
import type { Trial } from '../../engine/protocol';
import { serverAccess } from '../../environment/server';
import { ProblemText } from '../../inspector/ProblemNote';
import { Button } from '../../ui/Button';
import { notifyOf } from '../../ui/notices';
import { ValueFields } from '../EntryFields';
import { Printout } from '../Printout';
import { keepProperties, knownProperties } from '../run/properties';
import { withPython } from '../run/question';
import { usesOfService } from '../run/uses';
import shared from '../services.module.css';
import { useTask } from '../use-task';
import { Busy } from './Busy';
import styles from './page.module.css';

type Texts = Record<string, string>;

const lines = (values: Texts): string[] => Object.entries(values).map(([name, value]) => `${name}: ${value}`);

function Outcome({ trial: { request, reply, rows, problem } }: { trial: Trial }): ReactElement {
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
  const uses = isBuiltIn(service) ? [] : usesOfService(service);
  const [inputs, setInputs] = useState<Texts>({});
  const [parameters, setParameters] = useState(saved);
  const [properties, setProperties] = useState(() => knownProperties(uses));
  const { isBusy, result, problem, start } = useTask<Trial>();

  async function test(): Promise<Trial> {
    const set = Object.fromEntries(Object.entries(parameters).filter(([, value]) => value !== ''));
    const supplied = {
      properties: { ...Object.fromEntries(uses.map(({ name }) => [name, ''])), ...properties },
      parameters: {},
      server: await serverAccess(),
    };
    const trial = await withPython(supplied, (python) =>
      engine().testService(isBuiltIn(service) ? service.name : service, { inputs, parameters: set }, supplied, python),
    );
    if (!trial.problem && !isBuiltIn(service)) keepProperties([service.location], supplied.properties);
    return trial;
  }
  const fields = (
    entries: Parameters<typeof ValueFields>[0]['entries'],
    values: Texts,
    set: (values: Texts) => void,
    isSecret = false,
  ): ReactElement | false =>
    entries.length > 0 && (
      <ValueFields
        entries={entries.map((entry) => ({ ...entry, description: null }))}
        values={values}
        isSecret={isSecret}
        onChange={(name, value) => set({ ...values, [name]: value })}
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
      {fields(uses, properties, setProperties, true)}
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
