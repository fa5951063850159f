import { Download, Play } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { hostedAt, type ServiceDefinition } from '../../../services/definition';
import type { PythonFailure, PythonReply } from '../../../services/gateway';
import type { ScriptRecord } from '../../../workspace/records';
import { addScript, deleteScript } from '../../../workspace/registry.browser';
import { remedyForPackage } from '../../environment/package-remedy';
import { newPython } from '../../environment/python';
import { useServer } from '../../environment/server';
import { Note } from '../../inspector/fields/Frame';
import { ProblemText } from '../../inspector/ProblemNote';
import { Button } from '../../ui/Button';
import { saveFile } from '../../ui/save-file';
import { Printout } from '../Printout';
import shared from '../services.module.css';
import { useTask } from '../use-task';
import { Busy } from './Busy';
import { definitionOf, functionsIn } from './drafts';
import { DeleteButton, Heading } from './Heading';
import styles from './page.module.css';
import { PythonArea } from './PythonArea';
import { openEntry } from './store';
import { useScriptText } from './use-script-text';

const useMachinePython = (): boolean => useServer(({ offer }) => Boolean(offer?.python));

function Failure({ failure: { message, line, traceback, missingPackage } }: { failure: PythonFailure }): ReactElement {
  const isOnMachine = useMachinePython();
  const what = missingPackage ? `The package ${missingPackage} is missing` : message;
  return (
    <>
      <ProblemText
        cause={`${line ? `Line ${line}: ` : ''}${what}.`}
        remedy={missingPackage ? remedyForPackage(missingPackage, isOnMachine) : 'Mend the script, and test it again.'}
      />
      <Printout label="Traceback" text={traceback} />
    </>
  );
}

interface ScriptDetailProps {
  script: ScriptRecord;
  services: readonly ServiceDefinition[];
}

export function ScriptDetail({ script, services }: ScriptDetailProps): ReactElement {
  const { module } = script;
  const { source, takeovers, hasClash, edit, keepMine, takeTheirs } = useScriptText(script);
  const isOnMachine = useMachinePython();
  const python = useMemo(() => newPython(isOnMachine), [isOnMachine]);
  const place = isOnMachine
    ? "It runs on this computer's python3, and can reach your files and the network."
    : 'It runs in this browser, with no way to the network or to your files.';
  const [[rows, parameters], setInput] = useState(['', '']);
  const { isBusy, result, problem, start } = useTask<PythonReply & { tested: string }>();
  useEffect(() => () => python.end(), [python]);

  const test = (name: string): void =>
    start(async () => {
      const call = { function: name, text: rows, parameters: Object.fromEntries(new URLSearchParams(parameters)) };
      return { ...(await python.ask({ module, source, call })), tested: name };
    });
  const isAt = (location: string, name: string): boolean => {
    const hosted = hostedAt(location);
    return hosted?.module === module && hosted.function === name;
  };
  const functions = [...new Set([...functionsIn(source), ...(result?.functions ?? [])])];
  return (
    <>
      <Heading title={`${module}.py`} about={place}>
        <Button icon={Download} onClick={() => saveFile(new Blob([source]), `${module}.py`)}>
          Export
        </Button>
        <DeleteButton name={`${module}.py`} remove={() => deleteScript(module)} restore={() => addScript(script)} />
      </Heading>
      {hasClash && (
        <ProblemText
          cause={`Another tab changed ${module}.py at the same time, so your text is not saved.`}
          remedy="Choose which to keep."
        >
          <div className={shared.row}>
            <Button onClick={keepMine}>Keep mine</Button>
            <Button onClick={takeTheirs}>Take the other tab's</Button>
          </div>
        </ProblemText>
      )}
      <div className={styles.columns} data-fills>
        <PythonArea key={takeovers} start={source} isSaved={!hasClash} failure={result?.failure} onChange={edit} />
        <section aria-label="Functions" className={styles.card}>
          <h3>Test and register</h3>
          <label className={shared.labelled}>
            Rows, as CSV with no header
            <textarea rows={2} value={rows} onChange={({ target }) => setInput([target.value, parameters])} />
          </label>
          <label className={shared.labelled}>
            Parameters
            <input
              value={parameters}
              placeholder="name=value&other=value"
              onChange={({ target }) => setInput([rows, target.value])}
            />
          </label>
          {functions.length === 0 && (
            <Note>Define a function such as idq_cleanse(csvstr, params) to list it here.</Note>
          )}
          {functions.map((name) => {
            const service = services.find(({ location }) => isAt(location, name));
            const draft = definitionOf({ module, source }, name, result?.tested === name ? result.text : undefined);
            return (
              <div key={name} role="group" aria-label={name} className={styles.function}>
                <code>{name}</code>
                <Button icon={Play} aria-disabled={isBusy} onClick={() => test(name)}>
                  Test
                </Button>
                <Button
                  onClick={() =>
                    openEntry(service ? { kind: 'service', name: service.name } : { kind: 'form', start: draft })
                  }
                >
                  {service ? 'Its service' : 'Register'}
                </Button>
              </div>
            );
          })}
          {isBusy && (
            <div className={shared.row}>
              <Busy label="Running Python…" onCancel={() => python.end()} />
            </div>
          )}
          {problem && <ProblemText {...problem} />}
          {result?.failure && <Failure failure={result.failure} />}
          {result?.text !== undefined && <Printout label="Reply" text={result.text} />}
          {result?.printed && <Printout label="Printed" text={result.printed} />}
        </section>
      </div>
    </>
  );
}
