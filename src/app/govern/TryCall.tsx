import { stringify } from 'lossless-json';
import { Play } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { isCancellation, SluiceError } from '../../errors/sluice-error';
import { shortened } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { isWrite } from '../../govern/call';
import type { CallResult } from '../../govern/client';
import { callProblems } from '../../govern/problems';
import { isSuccess } from '../../http/exchange';
import { jsonIn } from '../../http/json';
import type { CallNode } from '../../nodes/govern-call';
import { engine } from '../engine/client';
import { Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import { ValueFields } from '../services/EntryFields';
import { Printout } from '../services/Printout';
import { withTrial } from '../services/run/question';
import { namesInRequest } from '../services/run/uses';
import { useTask } from '../services/use-task';
import { flowRef } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './dialog.module.css';
import { instanceOf } from './lists';
import { isStandIn, STAND_IN_LABEL } from './stand-in';
import { Waiting } from './Waiting';

const LONGEST_SHOWN = 20_000;
const LONGEST_INDENTED = 1_000_000;

type Row = Record<string, string>;

/** JSON is indented, with every number in its own digits. */
function readable(text: string): string {
  const json = text.length > LONGEST_INDENTED ? undefined : jsonIn(text, () => false);
  return shortened(stringify(json, undefined, 2) ?? text, LONGEST_SHOWN);
}

const requestOf = ({ url, proxy, method, path, parameters }: CallNode): string =>
  JSON.stringify([url, proxy, method, path, parameters]);

function Outcome({ result: { request, reply, failure, problem } }: { result: CallResult }): ReactElement {
  const headers = Object.entries(request?.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  const shown = useMemo(() => readable(reply?.text ?? ''), [reply]);
  return (
    <>
      {problem ? (
        <ProblemText {...problem} />
      ) : (
        failure && <ProblemText cause={`${failure}.`} remedy="In a run, this counts as a failed call." />
      )}
      {request && (
        <Printout
          label="Request"
          text={[`${request.method} ${request.url}`, ...headers, '', request.body].join('\n').trim()}
        />
      )}
      {reply && <Printout label={`Reply, status ${reply.status}`} text={shown} />}
    </>
  );
}

interface TryCallProps {
  node: CallNode;
  onReply: (text: string) => void;
}

export function TryCall({ node, onReply }: TryCallProps): ReactElement {
  const task = useTask<CallResult>();
  /** Set once it turns out that no row reaches the node before a run. */
  const [typed, setTyped] = useState<Row>();
  const [sent, setSent] = useState<string>();
  const names = namesInRequest(node).map((name) => name.replace(/^field:/, ''));
  const isUsed = (field: string): boolean => names.some((name) => sameName(name, field));

  async function rowOf(): Promise<Row> {
    // The page may not know the columns yet, and would take a field for a parameter.
    const fields = names.length > 0 ? await engine().callFields(flowRef(), node.name) : [];
    const given = Object.fromEntries(fields.map((field) => [field, typed?.[field] ?? '']));
    if (typed || !fields.some(isUsed)) return given;
    return engine()
      .firstRow(flowRef(), node.name)
      .catch((error: unknown) => {
        if (!isCancellation(error)) setTyped(given);
        throw error;
      });
  }
  async function attempt(): Promise<CallResult> {
    const [problem] = callProblems(node);
    if (problem) throw new SluiceError(problem);
    const [of, row] = [flowRef(), await rowOf()];
    const result = await withTrial(of, node, Object.keys(row), (supplied) =>
      engine().tryCall(of, node.name, row, supplied),
    );
    if (result.reply && isSuccess(result.reply.status)) onReply(result.reply.text);
    setSent(requestOf(node));
    return result;
  }
  return (
    <section aria-label="Trial" className={styles.trial}>
      <Button icon={Play} aria-disabled={task.isBusy} onClick={() => task.start(attempt)}>
        {typed ? 'Try with these values' : 'Try with the first row'}
      </Button>
      {typed && (
        <ValueFields
          entries={Object.keys(typed)
            .filter(isUsed)
            .map((name) => ({ name }))}
          values={typed}
          onChange={(name, value) => setTyped({ ...typed, [name]: value })}
        />
      )}
      {isStandIn(instanceOf(node)) && <Note>{STAND_IN_LABEL}</Note>}
      <Waiting task={task} />
      {task.result && sent !== requestOf(node) && (
        <Status tone="unknown">The call has changed since this reply.</Status>
      )}
      {task.result ? (
        <Outcome result={task.result} />
      ) : (
        <Note>
          It makes this one call, and shows the request and the reply.{' '}
          {isWrite(node) && 'This call is a write, so you are asked first.'}
        </Note>
      )}
    </section>
  );
}
